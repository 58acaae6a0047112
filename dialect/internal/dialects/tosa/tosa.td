// What the tosa dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppFunction<"::mlir::tosa::isa_tosa_shape_type", "isa<tosa::shapeType>($0)">;
