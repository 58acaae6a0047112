func.func @convolve(%signal: memref<?xf32>, %taps: memref<3xf32>, %out: memref<?xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%signal, %taps : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>) {
  ^bb0(%x: f32, %tap: f32, %sum: f32):
    %product = arith.mulf %x, %tap : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }
  return
}
