func.func public @main(%arg0: tensor<2x4xf32>, %arg1: tensor<4x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
  %13 = stablehlo.composite "nn.gelu" %0 {composite_attributes = {approximate = "tanh"}, decomposition = @gelu} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %14 = stablehlo.dot_general %13, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
  %21 = stablehlo.composite "nn.gelu" %14 {composite_attributes = {approximate = "none"}, decomposition = @gelu_0} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %21 : tensor<2x4xf32>
}
func.func private @gelu(%0: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {nn.decomposition} {
  %1 = stablehlo.multiply %0, %0 : tensor<2x4xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<2x4xf32>
  %cst = stablehlo.constant dense<4.471500e-02> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %4 = stablehlo.multiply %3, %2 : tensor<2x4xf32>
  %5 = stablehlo.add %0, %4 : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.797884583> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %7 = stablehlo.multiply %6, %5 : tensor<2x4xf32>
  %8 = stablehlo.tanh %7 : tensor<2x4xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %10 = stablehlo.add %9, %8 : tensor<2x4xf32>
  %cst_2 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %12 = stablehlo.multiply %11, %10 : tensor<2x4xf32>
  %13 = stablehlo.multiply %0, %12 : tensor<2x4xf32>
  return %13 : tensor<2x4xf32>
}
func.func private @gelu_0(%14: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {nn.decomposition} {
  %cst_3 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %15 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %16 = stablehlo.multiply %15, %14 : tensor<2x4xf32>
  %17 = stablehlo.negate %14 : tensor<2x4xf32>
  %cst_4 = stablehlo.constant dense<0.707106769> : tensor<f32>
  %18 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
  %19 = stablehlo.multiply %17, %18 : tensor<2x4xf32>
  %20 = chlo.erfc %19 : tensor<2x4xf32> -> tensor<2x4xf32>
  %21 = stablehlo.multiply %16, %20 : tensor<2x4xf32>
  return %21 : tensor<2x4xf32>
}
