// The type is converted in the signature, the loop and the tensor, which no pattern names.
!z = !mod.int<17 : i32>
func.func @horner(%coefficients: tensor<4x!z>, %n: i32, %first: !z) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %x = mod.from_int %n : i32 -> !z
  %value = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %first) -> (!z) {
    %coefficient = tensor.extract %coefficients[%i] : tensor<4x!z>
    %scaled = mod.mul %sum, %x : !z
    %next = mod.add %scaled, %coefficient : !z
    scf.yield %next : !z
  }
  %change = mod.sub %value, %first : !z
  %result = mod.to_int %change : !z -> i32
  return %result : i32
}
