include "mlir-rewrite/Syntax.td"

def : DeclareOp<"toy.zero"> {
  let results = ["result"];
  let syntax = ["attr-dict `:` type($result)"];
}
