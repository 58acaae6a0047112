// What the emitc dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppFunction<"::mlir::emitc::isSupportedFloatType", "$0.isF16() || $0.isBF16() || $0.isF32() || $0.isF64()">;
def : CppFunction<"::mlir::emitc::isSupportedIntegerType", "$0.isInteger() && is_contained({1, 8, 16, 32, 64}, $0.getWidth())">;
def : CppFunction<"::mlir::emitc::isIntegerIndexOrOpaqueType", [{
  isa<IndexType, emitc::OpaqueType, emitc::SignedSizeTType, emitc::SizeTType, emitc::PtrDiffTType>($0) ||
  emitc::isSupportedIntegerType($0)
}]>;
