// What the linalg dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

// Dimensions are (batch,) m, n, k.
def : CppFunction<"::mlir::linalg::MatmulOp::getDefaultIndexingMaps", [{
  { getMultiDimMapWithTargets(3, {0, 2}), getMultiDimMapWithTargets(3, {2, 1}), getMultiDimMapWithTargets(3, {0, 1}) }
}]>;
def : CppFunction<"::mlir::linalg::BatchMatmulOp::getDefaultIndexingMaps", [{
  { getMultiDimMapWithTargets(4, {0, 1, 3}), getMultiDimMapWithTargets(4, {0, 3, 2}), getMultiDimMapWithTargets(4, {0, 1, 2}) }
}]>;
def : CppFunction<"::mlir::linalg::BatchReduceMatmulOp::getDefaultIndexingMaps", [{
  { getMultiDimMapWithTargets(4, {0, 1, 3}), getMultiDimMapWithTargets(4, {0, 3, 2}), getMultiDimMapWithTargets(4, {1, 2}) }
}]>;
