func.func @first(%x: i32, %c: i1) -> i32 {
  cf.br ^def
^use:  // runs second
  // Uses a value from further down.
  %0 = arith.addi %v, %x : i32
  scf.if %c {
    %w = arith.constant 5 : i32
    "demo.use"(%w, %x) : (i32, i32) -> ()
  }
  cf.cond_br %c, ^exit(%0 : i32), ^exit(%v : i32)
// Above a label.
^dead:
  %1 = arith.constant 7 : i32
  cf.br ^exit(%1 : i32)
^def:
  %v = arith.constant 1 : i32
  %w = arith.constant 2 : i32
  cf.br ^use
^exit(%r: i32):
  return %r : i32
}
func.func @second(%x: i32) -> i32 { %0 = arith.constant 1 : i32 cf.br ^exit ^exit: return %0 : i32 }
"func.func"() <{sym_name = "third", function_type = () -> i32}> ({
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %1 = arith.extsi %0 : i32 to i64
  "func.return"(%0) : (i32) -> ()
}) : () -> ()
func.func @fourth(%x: i32) {
  %0 = arith.constant 4 : i32
  %1 = arith.extsi %0: i32 to i64
  "demo.scope"() ({
    %2 = call @second(%x) : (i32) -> i32
    "demo.br"()[^exit] : () -> ()
  ^exit:
    "demo.end"() : () -> ()
  }) : () -> ()
  return
}
