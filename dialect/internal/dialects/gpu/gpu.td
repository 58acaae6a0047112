// What the gpu dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : DeclareType<"gpu.async.token"> { let cppName = "::mlir::gpu::AsyncTokenType"; }
def : DeclareType<"gpu.sparse.dntensor_handle"> { let cppName = "::mlir::gpu::SparseDnTensorHandleType"; }
def : DeclareType<"gpu.sparse.spmat_handle"> { let cppName = "::mlir::gpu::SparseSpMatHandleType"; }
def : DeclareType<"gpu.sparse.spgemmop_handle"> { let cppName = "::mlir::gpu::SparseSpGEMMOpHandleType"; }
def : DeclareType<"gpu.mma_matrix", ["shape: List<int64_t>", "elementType: Type", "operand: string"]> {
  let cppName = "::mlir::gpu::MMAMatrixType";
}
