// The private function is converted whole. The public one, and the ops that need f32, get casts.
func.func @main(%x: tensor<4x2xf32>, %bits: tensor<4xui32>) -> tensor<4xf32> {
  %weights = stablehlo.constant dense<[0.1, 3.14159]> : tensor<2xf32>
  %product = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %noise = stablehlo.bitcast_convert %bits : (tensor<4xui32>) -> tensor<4xf32>
  %sum = stablehlo.add %product, %noise : tensor<4xf32>
  %spectrum = call @spectrum(%sum) : (tensor<4xf32>) -> tensor<4xf32>
  return %spectrum : tensor<4xf32>
}
func.func private @spectrum(%x: tensor<4xf32>) -> tensor<4xf32> {
  %z = stablehlo.complex %x, %x : tensor<4xcomplex<f32>>
  %waves = stablehlo.fft %z, type = FFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  %size = stablehlo.abs %waves : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %scaled = stablehlo.log %size : tensor<4xf32>
  return %scaled : tensor<4xf32>
}
