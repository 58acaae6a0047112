#map = affine_map<(i) -> (i + 1)>
#layout = #wire.layout<order = #map>
func.func @f(%x: i32, %c: i1) -> i32 {
  %0 = arith.constant 1 : i32
  scf.if %c {
    %t = arith.constant 2 : i32
    %acc = arith.addi %x, %x : i32
    "demo.use"(%t, %acc) {m = affine_map<(i) -> (2 * i)>} : (i32, i32) -> ()
  }
  flow.while(%acc = %0to %x) {
    // Inside an opaque op.
    %t = flow.step %acc, %x {layout = #layout}

    %1 = flow.next %t
  ^bb1(%arg0: i32):
    flow.done
  }
  wire.barrier %x // waits
  %t = arith.constant 3 : i32
  %acc = arith.addi %t, %x : i32
  jump.unless %c, ^slow(%acc : i32) else ^fast
^fast:
  return %x : i32
^slow(%v: i32):
  return %v : i32
}
kernel.func @g(%x: i32) {
  %0 = arith.addi %x, %x : i32
}
