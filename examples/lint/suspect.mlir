func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %once = memref.alloca() : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %each = memref.alloca() : memref<i32>
  }
  %zero = arith.constant 0 : i32
  %fine = arith.divsi %zero, %x : i32
  %bad = arith.remui %fine, %zero : i32
  return %bad : i32
}
