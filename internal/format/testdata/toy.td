include "mlir-rewrite/Syntax.td"

def : DeclareEnum<"toy.Mode", ["near", "round-up"]>;
def : DeclareType<"toy.tile", ["rows: Optional<int>", "element: Optional<Type>"], ["", "`<` $rows `>`", "`<` $rows `,` $element `>`"]>;
def : DeclareAttr<"toy.dims", ["sizes: List<int64_t>", "mode: Default<Enum<toy.Mode>, near>"], ["`<` `[` $sizes `]` (`,` $mode^)? `>`"]>;
def : DirectiveSyntax<"toy", "Types", ["same($init, $last)", "functional-type($init, $last)"]>;

def : DeclareOp<"toy.add"> {
  let operands = ["lhs", "rhs"];
  let results = ["sum"];
  let syntax = ["$lhs `,` $rhs attr-dict `:` custom<Types>(type($lhs), type($rhs), type($sum))"];
}
def : DeclareOp<"toy.cast"> {
  let operands = ["input"];
  let results = ["output"];
  let syntax = ["$input attr-dict `:` same($input, $output)", "$input attr-dict `:` type($input) `->` type($output)"];
}
def : DeclareOp<"toy.load"> {
  let operands = ["base", "indices: Variadic<Index>"];
  let attributes = ["map: AffineMapAttr"];
  let syntax = ["$base `[` affine-operands($map, $indices) `]` attr-dict `:` type($base)"];
}
def : DeclareOp<"toy.yield"> { let traits = ["Terminator"]; let syntax = ["attr-dict"]; }
def : DeclareOp<"toy.loop"> {
  let operands = ["inits: Variadic"];
  let regions = ["body"];
  let traits = ["SingleBlockImplicitTerminator<toy.yield>"];
  let syntax = ["`(` block-args($inits, $body) `)` $body attr-dict"];
}
def : DeclareOp<"toy.func"> {
  let attributes = ["sym_name: SymbolNameAttr", "function_type: TypeAttr"];
  let regions = ["body"];
  let syntax = ["function-signature"];
}
def : DeclareOp<"toy.round"> {
  let operands = ["bias: Optional<I32>"];
  let attributes = ["mode: OptionalAttr<Enum<toy.Mode>>", "digits: OptionalAttr<I64Attr>", "exact: UnitAttr"];
  let syntax = ["(`loose`):(`exact` $exact^)? (`by` $mode^ (`,` $digits^)?)? (`bias` $bias^)? attr-dict"];
}
def : DeclareOp<"toy.zip"> {
  let operands = ["left: Variadic<I32>", "right: Variadic<I32>"];
  let traits = ["SameVariadicOperandSize"];
  let syntax = ["`(` $left `)` `(` $right `)` attr-dict"];
}
def : DeclareOp<"toy.list"> {
  let operands = ["items: Variadic"];
  let syntax = ["$items attr-dict `:` type($items)"];
}
def : DeclareOp<"toy.magic"> { let syntax = ["custom<Magic>() attr-dict"]; }
