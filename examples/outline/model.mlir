!big = tensor<64x64xf32>
!small = tensor<2x2xf32>

func.func @model(%a: !big, %s: !small) -> (!big, !small) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !big
  %init = linalg.fill ins(%zero : f32) outs(%empty : !big) -> !big
  %square = linalg.matmul ins(%a, %a : !big, !big) outs(%init : !big) -> !big
  // Too small to be worth a launch.
  %t = linalg.matmul ins(%s, %s : !small, !small) outs(%s : !small) -> !small
  return %square, %t : !big, !small
}
