// The ops in the regions of opaque ops are edited like any others.
unit.design @top {
  unit.func @scale(%x: i32, %0: i32,   // a numbered argument
                   %m: memref<4xi32>) -> i32 {
    %one = arith.constant 0x1 : i32
    %1 = arith.addi %x, %one : i32 // first
    // Above the launch.
    unit.launch (%i) in (%n = %1) args(%buffer = %m) {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i32
      %v = memref.load %buffer[%c0] : memref<4xi32>
      %2 = arith.muli %v, %one : i32
      memref.store %2, %buffer[%c0] : memref<4xi32>
    } {workers = 4}
    %r = unit.choose %1 -> i32 {
      %t = arith.addi %1, %0 : i32
      %unused = arith.subi %t, %x : i32
      yield %t
    } else { %t = arith.muli %x, %x : i32
      yield %t }
    %s = arith.addi %r, %one : i32
    cf.br ^done(%s : i32)
  ^done(%result: i32): // the end
    unit.return %result : i32
  }
  unit.once { "demo.alone"() : () -> () }
  unit.table {
  ^entry(%a: f32):
    %b = arith.negf %a : f32
    scf.execute_region {
      unit.show %b
      scf.yield
    }
  }
}
