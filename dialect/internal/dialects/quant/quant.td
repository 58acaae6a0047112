// What the quant dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppClass<"::mlir::quant::QuantizedType", ["quant.*"]>;
