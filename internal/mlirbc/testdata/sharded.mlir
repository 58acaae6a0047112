// Each of Shardy's binary attributes that JAX 0.10 knows, and values that pass between its ops and StableHLO's.
sdy.mesh @mesh = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
func.func @main(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x":(1)2, ?}p1, {}], replicated={"y"}>}) -> tensor<8x8xf32> {
  %m = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<2x8xf32>) {
    %n = stablehlo.negate %part : tensor<2x8xf32>
    sdy.return %n : tensor<2x8xf32>
  } : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %s = stablehlo.abs %m {
    sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}], unreduced={"y"}>]>,
    sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([ij, k]) {i=2, j=4, k=8} need_replication={k}>
  } : tensor<8x8xf32>
  %c = sdy.sharding_constraint %s <@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  %r = sdy.all_reduce {"y"} %c out_sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
  %t = sdy.all_to_all [{"x"}: 0->1] %r out_sharding=<@mesh, [{}, {"x"}]> : tensor<8x8xf32>
  %g = sdy.all_gather [{}, {"x"}] %t out_sharding=<@mesh, [{}, {}]> : tensor<8x8xf32>
  return %g : tensor<8x8xf32>
}
