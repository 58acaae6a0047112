// What the ptr dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppFunction<"::mlir::ptr::kOptionalSpecValue", "0xFFFFFFFF">;
