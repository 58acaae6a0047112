// Above everything.
!vec = vector<4xf32>
#id = affine_map<(i) -> (i)>
func.func private @callee(i32) -> i32
func.func @loops(%n: index, %x: i32, %c: i1, %m: memref<?xf32>) -> i32 { // opens
  // Above a constant.
  %0 = arith.constant 1 : i32 // one
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> (i32) {
    // Inside the loop.
    %t = arith.constant 2 : i32 loc("a.py":1:2)
    %u = arith.addi %t, %sum : i32

    scf.yield %u : i32 // yields
    // Below the yield.
  }
  scf.if %c {
    %t = arith.constant 3 : i32
    %1 = func.call @callee(%t) : (i32) -> i32
  } else {
    // Nothing here.
  }
  %t = call @callee(%0) : (i32) -> i32 loc(#late)
  affine.for %i = 0 to 8 {
    %u = affine.load %m[%i + 1] : memref<?xf32>
    affine.store %u, %m[%i + %i floordiv 2] : memref<?xf32>
  }
  affine.for %i = 0 to 2 { affine.for %j = 0 to 2 {
    %u = affine.load %m[%i + %j] : memref<?xf32>
  }}
  call @callee(%x) : (i32) -> i32
  return %t : i32
}
#k = "an alias between functions" // stays with it
!later = tuple<!vec, i1>
func.func @tensors(%a: tensor<4xf32>, %x: i32) -> tensor<4xf32> {
  %0 = "demo.make"() {k = #k, d = distinct[0]<"x">} : () -> !later
  %1 = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.map { math.absf } ins(%1 : tensor<4xf32>) outs(%a : tensor<4xf32>)
  %3 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      // Inside the head.
      ins(%2 : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %t = arith.negf %in : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %3 : tensor<4xf32>
}
#late = loc("b.py":3:4)
func.func @masked(%mask: vector<4xi1>, %v: vector<4xi32>) -> i32 {
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  "demo.lines"() {body = #demo.list<[
    1, 2
  ]>} : () -> ()
  return %0 : i32
}
// The end.
