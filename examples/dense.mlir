!mat = tensor<8x8xf32>

// One layer of a perceptron.
func.func @layer(%x: !mat, %w: !mat, %bias: !mat) -> !mat {
  %zero = arith.constant dense<0.0> : !mat
  %xw = linalg.matmul ins(%x, %w : !mat, !mat) outs(%zero : !mat) -> !mat
  %sum = arith.addf %xw, %bias : !mat
  %y = arith.maximumf %sum, %zero : !mat  // ReLU
  return %y : !mat
}
