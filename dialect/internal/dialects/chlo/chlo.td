// The CHLO dialect, as of revision 3c9301c116f9 of openxla/stablehlo.

include "../hlo/hlo.td"

def : PrecisionEnum<"chlo">;
def : DirectionEnum<"chlo">;
def : OrderingEnum<"chlo">;
def : DeclareAttr<"chlo.ragged_dot", DimensionLists<[
  "lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions", "rhs_contracting_dimensions",
  "lhs_ragged_dimensions", "rhs_group_dimensions"]>.params>;

// Elementwise ops.

foreach name = ["_asin_acos_kernel", "acos", "acosh", "asin", "asinh", "atan", "atanh", "bessel_i1e", "conj", "cosh", "digamma",
                "erf", "erf_inv", "erfc", "is_inf", "is_neg_inf", "is_pos_inf", "lgamma", "sinh", "square", "tan"] in
  def : PureHloOp<"chlo." # name, ["operand: AnyTensor"], [], ["Elementwise"] # Inferred> {
    let syntax = ["$operand attr-dict `:` type($operand) `->` type($result)"];
  }

class Binary<string name, string a, string b, list<string> extra = []>
    : PureHloOp<"chlo." # name, [a # ": AnyTensor", b # ": AnyTensor"], [], ["Elementwise"] # Inferred # extra> {
  let syntax = ["$" # a # " `,` $" # b # " attr-dict `:` type($" # a # ") `,` type($" # b # ") `->` type($result)"];
}
def : Binary<"mulhi", "lhs", "rhs", ["Commutative"]>;
def : Binary<"next_after", "x", "y">;
def : Binary<"polygamma", "n", "x">;
def : Binary<"zeta", "x", "q">;

// Ops that broadcast their operands to one shape.

class Broadcasting<string name, list<string> extra = [], list<string> attrs = []>
    : PureHloOp<"chlo.broadcast_" # name, ["lhs: AnyTensor", "rhs: AnyTensor"],
                ["broadcast_dimensions: OptionalAttr<DenseI64ArrayAttr>"] # attrs, Inferred # extra> {
  let syntax = ["$lhs `,` $rhs" # Signature];
}
foreach name = ["add", "and", "maximum", "minimum", "multiply", "or", "xor"] in
  def : Broadcasting<name, ["Commutative"]>;
foreach name = ["atan2", "complex", "divide", "next_after", "polygamma", "power", "remainder", "shift_left",
                "shift_right_arithmetic", "shift_right_logical", "subtract", "zeta"] in
  def : Broadcasting<name>;
def : Broadcasting<"compare", [], ["comparison_direction: #chlo.comparison_direction", "compare_type: OptionalAttr<#chlo.comparison_type>"]>;
def : PureHloOp<"chlo.broadcast_select", ["pred: BooleanTensor", "on_true: AnyTensor", "on_false: AnyTensor"], [], Inferred> {
  let syntax = ["operands" # Signature];
}

// The rest.

def : HloOp<"chlo.constant", [], ["value: ElementsAttr"], ["Pure", "ConstantLike"] # Inferred, ["output: AnyTensor"]> {
  let syntax = ["attr-dict $value"];
}
def : PureHloOp<"chlo.constant_like", ["operand: AnyTensor"], ["value: TypedAttrInterface"], Inferred>;
def : PureHloOp<"chlo.ragged_dot", ["lhs: AnyTensor", "rhs: AnyTensor", "group_sizes: IntegerTensor"],
  ["ragged_dot_dimension_numbers: #chlo.ragged_dot", "precision_config: OptionalAttr<ArrayAttr>"]>;
def : HloOp<"chlo.top_k", ["operand: AnyTensor"], ["k: I64Attr", "is_stable: OptionalAttr<BoolAttr>"], ["Pure"] # Inferred,
            ["values: AnyTensor", "indices: AnyTensor"]> {
  let syntax = ["`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->` "
                # "`(` type($values) `,` type($indices) `)`"];
}
def : HloOp<"chlo.scan", ["inputs: Variadic<AnyTensor>", "inits: Variadic<AnyTensor>"],
            ["dimension: I64Attr", "scan_dim_size: OptionalAttr<I64Attr>", "is_reverse: OptionalAttr<BoolAttr>", "is_associative: OptionalAttr<BoolAttr>"],
            ["IsolatedFromAbove", "RecursiveMemoryEffects"], ["outputs: Variadic<AnyTensor>", "carries: Variadic<AnyTensor>"]> {
  let regions = ["body: SizedRegion<1>"];
  let hasCustomSyntax = 1;
}
