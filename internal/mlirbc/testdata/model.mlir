// Each way in which VHLO stores an attribute differently, using only what StableHLO 0.9 has.
func.func @main(%x: tensor<1x4x4x2xf32> {toy.name = "x"}, %k: tensor<2x2x2x2xf32>, %at: tensor<3x1xi32>) -> tensor<3x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %r = stablehlo.reduce(%c init: %zero) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %d = stablehlo.dot_general %r, %r, contracting_dims = [1] x [0], precision = [HIGHEST, DEFAULT] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = "stablehlo.all_reduce"(%d) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %max = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %max : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 3, type = 0>, use_global_device_ids}
    : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %g = "stablehlo.gather"(%s, %at) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 2>
  } : (tensor<2x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  %o = stablehlo.custom_call @outside(%g) {api_version = 2 : i32, called_computations = [@helper], has_side_effect = true}
    : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %h = call @helper(%o) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %h : tensor<3x2xf32>
}
func.func private @helper(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %e = stablehlo.exponential %x : tensor<3x2xf32>
  %less = stablehlo.compare LT, %x, %e, FLOAT : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xi1>
  %token = stablehlo.create_token : !stablehlo.token
  return %e : tensor<3x2xf32>
}
