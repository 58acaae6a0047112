// What the affine dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

// The maps say where the indices of one memref end and the next begins, so the operands are one group.
def : DeclareOp<"affine.dma_start"> {
  let operands = ["operands: Variadic<AnyType>"];
  let attributes = ["src_map: AffineMapAttr", "dst_map: AffineMapAttr", "tag_map: AffineMapAttr"];
  let traits = ["NoProperties"];
}
def : DeclareOp<"affine.dma_wait"> {
  let operands = ["operands: Variadic<AnyType>"];
  let attributes = ["tag_map: AffineMapAttr"];
  let traits = ["NoProperties"];
}
