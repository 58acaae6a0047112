// What the smt dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppFunction<"::mlir::smt::isAnySMTValueType", [{getDialectName($0) == "smt"}]>;
def : CppFunction<"::mlir::smt::isAnyNonFuncSMTValueType", "smt::isAnySMTValueType($0) && !isa<smt::SMTFuncType>($0)">;
