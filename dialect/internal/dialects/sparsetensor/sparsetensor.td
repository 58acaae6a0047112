// What the sparse_tensor dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : CppFunction<"::mlir::sparse_tensor::getSparseTensorEncoding", [{
  isa<RankedTensorType>($0) ? dyn_cast_or_null<sparse_tensor::SparseTensorEncodingAttr>($0.getEncoding())
  : isa<sparse_tensor::StorageSpecifierType>($0) ? $0.getEncoding() : nullptr
}]>;
