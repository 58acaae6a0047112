func.func @layer(%x: tensor<?x2x3xf32>, %bias: tensor<1x1x3xf32>) -> tensor<?x2x3xf32> {
  %0 = arith.constant 0 : index
  %1 = tensor.dim %x, %0 : tensor<?x2x3xf32>
  %2 = tensor.empty(%1) : tensor<?x2x3xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (0, 0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%x, %bias : tensor<?x2x3xf32>, tensor<1x1x3xf32>) outs(%2 : tensor<?x2x3xf32>) {
  ^bb0(%3: f32, %4: f32, %5: f32):
    %6 = arith.addf %3, %4 : f32
    linalg.yield %6 : f32
  } -> tensor<?x2x3xf32>
  %7 = tensor.dim %sum, %0 : tensor<?x2x3xf32>
  %8 = tensor.empty(%7) : tensor<?x2x3xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%sum : tensor<?x2x3xf32>) outs(%8 : tensor<?x2x3xf32>) {
  ^bb0(%9: f32, %10: f32):
    %11 = math.tanh %9 : f32
    linalg.yield %11 : f32
  } -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// Either size may be 1 when the function runs.
func.func @product(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi32> {
  %0 = arith.constant 0 : index
  %1 = tensor.dim %a, %0 : tensor<?xi8>
  %2 = arith.constant 1 : index
  %3 = arith.cmpi eq, %1, %2 : index
  %4 = tensor.dim %b, %0 : tensor<?xi8>
  %5 = arith.select %3, %4, %1 : index
  %6 = tensor.generate %5 {
  ^bb0(%7: index):
    %8 = arith.remui %7, %1 : index
    %9 = tensor.extract %a[%8] : tensor<?xi8>
    tensor.yield %9 : i8
  } : tensor<?xi8>
  %10 = tensor.generate %5 {
  ^bb0(%11: index):
    %12 = arith.remui %11, %4 : index
    %13 = tensor.extract %b[%12] : tensor<?xi8>
    tensor.yield %13 : i8
  } : tensor<?xi8>
  %14 = tensor.empty(%5) : tensor<?xi32>
  %c = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%6, %10 : tensor<?xi8>, tensor<?xi8>) outs(%14 : tensor<?xi32>) {
  ^bb0(%15: i8, %16: i8, %17: i32):
    %18 = arith.extsi %15 : i8 to i32
    %19 = arith.extsi %16 : i8 to i32
    %20 = arith.muli %18, %19 : i32
    linalg.yield %20 : i32
  } -> tensor<?xi32>
  return %c : tensor<?xi32>
}

func.func @scalar(%a: tensor<f16>, %b: tensor<f16>) -> tensor<i1> {
  %0 = tensor.empty() : tensor<i1>
  %c = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%a, %b : tensor<f16>, tensor<f16>) outs(%0 : tensor<i1>) {
  ^bb0(%1: f16, %2: f16, %3: i1):
    %4 = arith.cmpf ogt, %1, %2 : f16
    linalg.yield %4 : i1
  } -> tensor<i1>
  return %c : tensor<i1>
}
