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
def : DeclareOp<"toy.scope"> {
  let regions = ["body"];
  let traits = ["NoTerminator"];
  let syntax = ["$body attr-dict"];
}
def : DeclareOp<"toy.maybe"> { let regions = ["body"]; let syntax = ["($body^)? attr-dict"]; }
def : DeclareOp<"toy.slice"> {
  let operands = ["sizes: Variadic<Index>"];
  let attributes = ["static: DenseI64ArrayAttr"];
  let syntax = ["custom<DynamicIndexList>($sizes, $static) attr-dict"];
}
def : DeclareOp<"toy.namesake"> { let syntax = ["custom<DynamicIndexList>() attr-dict"]; }
def : DeclareAttr<"toy.secret"> { let hasCustomSyntax = 1; }
def : DeclareOp<"toy.keep"> { let attributes = ["value: #toy.secret"]; let syntax = ["$value attr-dict"]; }
def : DeclareOp<"toy.magic"> { let syntax = ["custom<Magic>() attr-dict"]; }
def : DeclareOp<"toy.all"> {
  let operands = ["one: I32", "maybe: Optional", "many: Variadic<Index>"];
  let attributes = ["count: OptionalAttr<I64Attr>", "flag: UnitAttr", "mode: OptionalAttr<Enum<toy.Mode>>"];
  let results = ["result"];
  let regions = ["body"];
  let traits = ["NoTerminator"];
}
