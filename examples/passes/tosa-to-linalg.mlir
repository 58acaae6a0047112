func.func @layer(%x: tensor<?x2x3xf32>, %bias: tensor<1x1x3xf32>) -> tensor<?x2x3xf32> {
  %sum = tosa.add %x, %bias : (tensor<?x2x3xf32>, tensor<1x1x3xf32>) -> tensor<?x2x3xf32>
  %y = tosa.tanh %sum : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// Either size may be 1 when the function runs.
func.func @product(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = tosa.mul %a, %b, %shift : (tensor<?xi8>, tensor<?xi8>, tensor<1xi8>) -> tensor<?xi32>
  return %c : tensor<?xi32>
}

func.func @scalar(%a: tensor<f16>, %b: tensor<f16>) -> tensor<i1> {
  %c = tosa.greater %a, %b : (tensor<f16>, tensor<f16>) -> tensor<i1>
  return %c : tensor<i1>
}
