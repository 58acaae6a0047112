// The type is converted in the signature, the loop and the tensor, which no pattern names.
func.func @horner(%coefficients: tensor<4xi32>, %n: i32, %first: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = arith.constant 17 : i32
  %x = arith.remui %n, %0 : i32
  %value = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %first) -> (i32) {
    %coefficient = tensor.extract %coefficients[%i] : tensor<4xi32>
    %1 = arith.extui %sum : i32 to i64
    %2 = arith.extui %x : i32 to i64
    %3 = arith.muli %1, %2 : i64
    %4 = arith.constant 17 : i64
    %5 = arith.remui %3, %4 : i64
    %scaled = arith.trunci %5 : i64 to i32
    %6 = arith.extui %scaled : i32 to i64
    %7 = arith.extui %coefficient : i32 to i64
    %8 = arith.addi %6, %7 : i64
    %9 = arith.remui %8, %4 : i64
    %next = arith.trunci %9 : i64 to i32
    scf.yield %next : i32
  }
  %10 = arith.extui %value : i32 to i64
  %11 = arith.constant 17 : i64
  %12 = arith.addi %10, %11 : i64
  %13 = arith.extui %first : i32 to i64
  %14 = arith.subi %12, %13 : i64
  %15 = arith.remui %14, %11 : i64
  %change = arith.trunci %15 : i64 to i32
  return %change : i32
}
