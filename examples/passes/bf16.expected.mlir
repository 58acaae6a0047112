// The private function is converted whole. The public one, and the ops that need f32, get casts.
func.func @main(%x: tensor<4x2xf32>, %bits: tensor<4xui32>) -> tensor<4xf32> {
  %0 = stablehlo.convert %x : (tensor<4x2xf32>) -> tensor<4x2xbf16>
  %weights = stablehlo.constant dense<[0.1, 3.14159]> : tensor<2xbf16>
  %product = stablehlo.dot_general %0, %weights, contracting_dims = [1] x [0] : (tensor<4x2xbf16>, tensor<2xbf16>) -> tensor<4xbf16>
  %noise = stablehlo.bitcast_convert %bits : (tensor<4xui32>) -> tensor<4xf32>
  %1 = stablehlo.convert %noise : (tensor<4xf32>) -> tensor<4xbf16>
  %sum = stablehlo.add %product, %1 : tensor<4xbf16>
  %spectrum = call @spectrum(%sum) : (tensor<4xbf16>) -> tensor<4xbf16>
  %2 = stablehlo.convert %spectrum : (tensor<4xbf16>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}
func.func private @spectrum(%x: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = stablehlo.convert %x : (tensor<4xbf16>) -> tensor<4xf32>
  %z = stablehlo.complex %0, %0 : tensor<4xcomplex<f32>>
  %waves = stablehlo.fft %z, type = FFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  %size = stablehlo.abs %waves : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.convert %size : (tensor<4xf32>) -> tensor<4xbf16>
  %scaled = stablehlo.log %1 : tensor<4xbf16>
  return %scaled : tensor<4xbf16>
}
