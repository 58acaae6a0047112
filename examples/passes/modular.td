// A small dialect of integers modulo a constant, which modular.pdll lowers to arith.
//
//   %x = mod.from_int %n : i32 -> !mod.int<17 : i32>
//   %y = mod.mul %x, %x : !mod.int<17 : i32>

include "mlir-rewrite/Syntax.td"

// The modulus is positive, and its type is the one that a number is stored in.
def : DeclareType<"mod.int", ["modulus: IntegerAttr"], ["`<` $modulus `>`"]>;

foreach name = ["add", "sub", "mul"] in {
  def : DeclareOp<"mod." # name> {
    let operands = ["lhs", "rhs"];
    let results = ["result"];
    let traits = ["Pure", "SameOperandsAndResultType"];
    let syntax = ["$lhs `,` $rhs attr-dict `:` type($result)"];
  }
}

// The integer has the modulus's type, and is read as unsigned.
foreach name = ["from_int", "to_int"] in {
  def : DeclareOp<"mod." # name> {
    let operands = ["input"];
    let results = ["result"];
    let traits = ["Pure"];
    let syntax = ["$input attr-dict `:` type($input) `->` type($result)"];
  }
}
