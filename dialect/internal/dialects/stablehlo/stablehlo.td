// The StableHLO dialect, as of revision 3c9301c116f9 of openxla/stablehlo.

include "../hlo/hlo.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// For the two ops that DeclareOp cannot describe: one has effects that a hook computes, and one has dashes in its name.
def StableHlo : Dialect { let name = "stablehlo"; }

//===----------------------------------------------------------------------===//
// Types and attributes. Those with no syntax here have it in a hook.
//===----------------------------------------------------------------------===//

def : DeclareType<"stablehlo.token">;
def : DeclareType<"stablehlo.future", ["types: List<Type>"], ["`<` $types `>`"]>;

def : PrecisionEnum<"stablehlo">;
def : DirectionEnum<"stablehlo">;
def : OrderingEnum<"stablehlo">;
def : HloEnum<"stablehlo.fft_type", ["FFT", "IFFT", "RFFT", "IRFFT"]>;
def : HloEnum<"stablehlo.transpose", ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>;
def : HloEnum<"stablehlo.rng_distribution", ["UNIFORM = 1", "NORMAL"]>;
def : HloEnum<"stablehlo.rng_algorithm", ["DEFAULT", "THREE_FRY", "PHILOX"]>;
def : DeclareEnum<"stablehlo.ResultAccuracyMode", ["DEFAULT", "HIGHEST", "TOLERANCE"]>;

defvar Fields = ["`<` struct(params) `>`"];

def : DeclareAttr<"stablehlo.result_accuracy_mode", ["value: Enum<stablehlo.ResultAccuracyMode>"], ["`<` $value `>`"]>;
def : DeclareAttr<"stablehlo.result_accuracy", ["atol: double", "rtol: double", "ulps: int64_t", "mode: #stablehlo.result_accuracy_mode"]>;
def : DeclareAttr<"stablehlo.channel_handle", ["handle: int64_t", "type: int64_t"], Fields>;
def : DeclareAttr<"stablehlo.bounds", ["bounds: DenseI64ArrayAttr"]>;
// Its hook reads it as stablehlo.bounds. Declared, it keeps that hook when StableHLO's own files are loaded.
def : DeclareAttr<"stablehlo.type_extensions", ["bounds: DenseI64ArrayAttr"]>;
def : DeclareAttr<"stablehlo.dot_algorithm", [
  "lhs_precision_type: Type", "rhs_precision_type: Type", "accumulation_type: Type", "lhs_component_count: int64_t",
  "rhs_component_count: int64_t", "num_primitive_operations: int64_t", "allow_imprecise_accumulation: bool"], Fields>;
def : DeclareAttr<"stablehlo.dot", DimensionLists<[
  "lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions", "rhs_contracting_dimensions"]>.params>;
def : DeclareAttr<"stablehlo.gather", DimensionLists<[
  "offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map"]>.params
  # ["index_vector_dim: int64_t"]>;
def : DeclareAttr<"stablehlo.scatter", DimensionLists<[
  "update_window_dims", "inserted_window_dims", "input_batching_dims", "scatter_indices_batching_dims",
  "scatter_dims_to_operand_dims"]>.params # ["index_vector_dim: int64_t"]>;
def : DeclareAttr<"stablehlo.conv", [
  "input_batch_dimension: int64_t", "input_feature_dimension: int64_t", "input_spatial_dimensions: DenseI64ArrayAttr",
  "kernel_input_feature_dimension: int64_t", "kernel_output_feature_dimension: int64_t", "kernel_spatial_dimensions: DenseI64ArrayAttr",
  "output_batch_dimension: int64_t", "output_feature_dimension: int64_t", "output_spatial_dimensions: DenseI64ArrayAttr"]>;
def : DeclareAttr<"stablehlo.output_operand_alias", [
  "output_tuple_indices: DenseI64ArrayAttr", "operand_index: int64_t", "operand_tuple_indices: DenseI64ArrayAttr"]>;

def : DeclareAttr<"stablehlo.sub_axis_info", ["pre_size: int64_t", "size: int64_t"], ["`(` $pre_size `)` `` $size"]>;
def : DeclareAttr<"stablehlo.axis_ref", ["name: string", "sub_axis_info: Optional<#stablehlo.sub_axis_info>"], Fields>;
def : DeclareAttr<"stablehlo.mesh_axis", ["name: string", "size: int64_t"], Fields>;
def : DeclareAttr<"stablehlo.mesh", ["axes: List<#stablehlo.mesh_axis>", "device_ids: Optional<Attribute>"],
  ["`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`"]>;
def : DeclareAttr<"stablehlo.replica_group_mesh_axes", ["mesh: Attribute", "axes: ArrayAttr"], Fields>;

//===----------------------------------------------------------------------===//
// Building blocks
//===----------------------------------------------------------------------===//

class Tensors<list<string> names> { list<string> all = !foreach(name, names, name # ": AnyTensor"); }

defvar Operand = ["operand: AnyTensor"];
defvar LhsRhs = ["lhs: AnyTensor", "rhs: AnyTensor"];
defvar Inputs = ["inputs: Variadic<AnyTensor>"];
defvar Results = ["results: Variadic<AnyTensor>"];
defvar Token = ["token: !stablehlo.token"];
defvar Precision = ["precision_config: OptionalAttr<ArrayAttr>"];
defvar Padding = ["padding: OptionalAttr<I64ElementsAttr>"];

// A pure op with one tensor result. With no lead it has only the generic form.
class Compute<string name, list<string> ins, list<string> attrs = [], string lead = "", list<string> extra = []>
    : PureHloOp<"stablehlo." # name, ins, attrs, extra> {
  let syntax = !if(!empty(lead), []<string>, [lead # Signature]);
}

// An op that has the effects of its regions.
class Nesting<string name, list<string> ins, list<string> attrs, list<string> bodies, list<string> outs = Results, list<string> extra = []>
    : HloOp<"stablehlo." # name, ins, attrs, ["RecursiveMemoryEffects"] # extra, outs> {
  let regions = !foreach(body, bodies, body # ": SizedRegion<1>");
}

// An op that is never erased for being unused.
class Effectful<string name, list<string> ins, list<string> attrs, list<string> outs = Results, list<string> extra = []>
    : HloOp<"stablehlo." # name, ins, attrs, extra, outs>;

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

class Unary<string name, string type, list<string> attrs = [], list<string> extra = Inferred>
    : Compute<name, ["operand: " # type], attrs, "", ["Elementwise"] # extra> {
  let syntax = ["$operand attr-dict `:` same($operand, $result)", "$operand" # Signature];
}

class Binary<string name, string type, list<string> extra = []>
    : Compute<name, ["lhs: " # type, "rhs: " # type], [], "", ["Elementwise"] # Inferred # extra> {
  let syntax = ["$lhs `,` $rhs attr-dict `:` same($lhs, $rhs, $result)", "$lhs `,` $rhs" # Signature];
}

foreach name = ["cbrt", "cosine", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic", "rsqrt", "sine",
                "sqrt", "tan", "tanh"] in
  def : Unary<name, "NonIntegerTensor", ["result_accuracy: OptionalAttr<#stablehlo.result_accuracy>"]>;
foreach name = ["ceil", "floor", "imag", "real", "round_nearest_afz", "round_nearest_even"] in
  def : Unary<name, "NonIntegerTensor">;
foreach name = ["count_leading_zeros", "not", "popcnt"] in
  def : Unary<name, "IntegerTensor">;
foreach name = ["abs", "negate", "sign"] in
  def : Unary<name, "AnyTensor">;
foreach name = ["convert", "uniform_dequantize", "uniform_quantize"] in
  def : Unary<name, "AnyTensor", [], []>;

foreach name = ["add", "maximum", "minimum", "multiply"] in
  def : Binary<name, "AnyTensor", ["Commutative"]>;
foreach name = ["and", "or", "xor"] in
  def : Binary<name, "IntegerTensor", ["Commutative"]>;
foreach name = ["divide", "power", "remainder", "subtract"] in
  def : Binary<name, "AnyTensor">;
foreach name = ["shift_left", "shift_right_arithmetic", "shift_right_logical"] in
  def : Binary<name, "IntegerTensor">;
def : Binary<"atan2", "NonIntegerTensor">;
def : Binary<"complex", "NonIntegerTensor"> {
  let syntax = ["$lhs `,` $rhs attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))"];
}

def : Compute<"is_finite", ["x: NonIntegerTensor"], [], "$x", Inferred> { let results = ["y: BooleanTensor"]; }
def : Compute<"compare", LhsRhs,
  ["comparison_direction: #stablehlo.comparison_direction", "compare_type: OptionalAttr<#stablehlo.comparison_type>"],
  "custom<Direction>($comparison_direction) `,` $lhs `,` $rhs (`,` custom<Ordering>($compare_type)^)?", Inferred>;
def : Compute<"select", ["pred: BooleanTensor"] # Tensors<["on_true", "on_false"]>.all, [], "", Inferred> {
  let syntax = ["operands attr-dict `:` custom<SelectOpType>(type($pred), type($on_true), type($on_false), type($result))"];
}
def : Compute<"clamp", Tensors<["min", "operand", "max"]>.all, [], "", Inferred> {
  let syntax = ["operands" # OneType # "(type($min), type($operand), type($max), type($result))"];
}
def : Compute<"reduce_precision", Operand, ["exponent_bits: I32Attr", "mantissa_bits: I32Attr"], "", Inferred> {
  let results = ["output: AnyTensor"];
  let syntax = ["$operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits)" # OneType # "(type($operand), type($output))"];
}
def : Compute<"bitcast_convert", Operand, [], "operands">;

//===----------------------------------------------------------------------===//
// Sources of values
//===----------------------------------------------------------------------===//

let results = ["output: AnyTensor"] in {
  def : Compute<"constant", [], ["value: ElementsAttr"], "", ["ConstantLike"] # Inferred> { let hasCustomSyntax = 1; }
  def : Compute<"iota", [], ["iota_dimension: I64Attr"]> { let syntax = ["`dim` `=` $iota_dimension attr-dict `:` type($output)"]; }
}
def : Compute<"dynamic_iota", ["output_shape: AnyTensor"], ["iota_dimension: I64Attr"], "$output_shape `,` `dim` `=` $iota_dimension">;
foreach name = ["partition_id", "replica_id"] in
  def : Compute<name, [], [], "", Inferred> { let syntax = ["attr-dict `:` type(results)"]; }
def : Effectful<"rng", Tensors<["a", "b", "shape"]>.all, ["rng_distribution: #stablehlo.rng_distribution"], ["result: AnyTensor"]> {
  let syntax = ["$a `,` $b `,` $shape `,` `distribution` `=` custom<Distribution>($rng_distribution)" # Signature];
}
def : Compute<"rng_bit_generator", ["initial_state: AnyTensor"], ["rng_algorithm: #stablehlo.rng_algorithm"],
  "$initial_state `,` `algorithm` `=` custom<Generator>($rng_algorithm)"> { let results = Tensors<["output_state", "output"]>.all; }

//===----------------------------------------------------------------------===//
// Shapes and the moving of elements
//===----------------------------------------------------------------------===//

def : Compute<"reshape", Operand, [], "operands">;
def : Compute<"dynamic_reshape", Tensors<["operand", "output_shape"]>.all, [], "operands">;
def : Compute<"transpose", Operand, ["permutation: DenseI64ArrayAttr"], "$operand `,` `dims` `=` $permutation", Inferred>;
def : Compute<"reverse", Operand, ["dimensions: DenseI64ArrayAttr"], "", Inferred> {
  let syntax = ["$operand `,` `dims` `=` $dimensions" # OneType # "(type($operand), type($result))"];
}
def : Compute<"broadcast", Operand, ["broadcast_sizes: DenseI64ArrayAttr"], "$operand `,` `sizes` `=` $broadcast_sizes", Inferred>;
def : Compute<"broadcast_in_dim", Operand, ["broadcast_dimensions: DenseI64ArrayAttr"], "$operand `,` `dims` `=` $broadcast_dimensions">;
def : Compute<"dynamic_broadcast_in_dim", Tensors<["operand", "output_dimensions"]>.all,
  ["broadcast_dimensions: DenseI64ArrayAttr", "known_expanding_dimensions: OptionalAttr<DenseI64ArrayAttr>",
   "known_nonexpanding_dimensions: OptionalAttr<DenseI64ArrayAttr>"],
  "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions">;
def : Compute<"concatenate", Inputs, ["dimension: I64Attr"], "custom<VariadicOperandWithAttribute>($inputs) `dim` `=` $dimension", Inferred>;
def : Compute<"slice", Operand, DimensionLists<["start_indices", "limit_indices", "strides"]>.params,
  "$operand custom<SliceRanges>($start_indices, $limit_indices, $strides)", Inferred>;
def : Compute<"dynamic_slice", Operand # ["start_indices: Variadic<IntegerTensor>"], ["slice_sizes: DenseI64ArrayAttr"],
  "$operand `,` custom<VariadicOperandWithAttribute>($start_indices) `sizes` `=` $slice_sizes", Inferred>;
def : Compute<"dynamic_update_slice", Tensors<["operand", "update"]>.all # ["start_indices: Variadic<IntegerTensor>"], [], "operands", Inferred>;
def : Compute<"real_dynamic_slice", Tensors<["operand", "start_indices", "limit_indices", "strides"]>.all, [], "operands">;

defvar PadAmounts = ["edge_padding_low", "edge_padding_high", "interior_padding"];
def : Compute<"pad", Tensors<["operand", "padding_value"]>.all, DimensionLists<PadAmounts>.params,
  "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` `interior` `=` $interior_padding", Inferred>;
def : Compute<"dynamic_pad", Tensors<["operand", "padding_value"] # PadAmounts>.all, [], "operands">;

def : Compute<"get_dimension_size", Operand, ["dimension: I64Attr"], "$operand `,` `dim` `=` $dimension", Inferred>;
def : Compute<"set_dimension_size", Tensors<["operand", "size"]>.all, ["dimension: I64Attr"], "$operand `,` $size `,` `dim` `=` $dimension">;

defvar Gathering = ["dimension_numbers: #stablehlo.gather", "indices_are_sorted: OptionalAttr<BoolAttr>"];
def : Compute<"gather", Operand # ["start_indices: IntegerTensor"], Gathering # ["slice_sizes: DenseI64ArrayAttr"], "", Inferred>;
def : Compute<"dynamic_gather", Tensors<["operand", "start_indices", "slice_sizes"]>.all, Gathering>;
def : Compute<"torch_index_select", Tensors<["operand", "index"]>.all, ["dim: I64Attr", "batch_dims: I64Attr"]>;

//===----------------------------------------------------------------------===//
// Linear algebra and layers
//===----------------------------------------------------------------------===//

def : Compute<"dot", LhsRhs, Precision, "$lhs `,` $rhs `` custom<PrecisionConfig>($precision_config)">;
def : Compute<"dot_general", LhsRhs,
  ["dot_dimension_numbers: #stablehlo.dot", "algorithm: OptionalAttr<#stablehlo.dot_algorithm>"] # Precision,
  "$lhs `,` $rhs `,` custom<DotDimensionNumbers>($dot_dimension_numbers) `` custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)">;
def : Compute<"einsum", LhsRhs, ["einsum_config: StrAttr"], "$lhs `,` $rhs `,` `config` `=` $einsum_config">;
def : Compute<"unary_einsum", Operand, ["einsum_config: StrAttr"], "$operand `,` `config` `=` $einsum_config">;

defvar Convolving = Precision # [
  "window_strides: OptionalAttr<DenseI64ArrayAttr>", "lhs_dilation: OptionalAttr<DenseI64ArrayAttr>",
  "rhs_dilation: OptionalAttr<DenseI64ArrayAttr>", "window_reversal: OptionalAttr<DenseBoolArrayAttr>",
  "dimension_numbers: #stablehlo.conv", "feature_group_count: I64Attr", "batch_group_count: I64Attr"];
def : Compute<"convolution", LhsRhs, Convolving # Padding,
  "`(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` "
  # "`{` custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`">;
def : Compute<"dynamic_conv", LhsRhs # ["padding: AnyTensor"], Convolving>;

def : Compute<"cholesky", ["a: NonIntegerTensor"], ["lower: OptionalAttr<BoolAttr>"], "", Inferred> {
  let syntax = ["$a (`,` `lower` `=` $lower^)?" # OneType # "(type($a), type($result))"];
}
def : Compute<"triangular_solve", Tensors<["a", "b"]>.all,
  ["left_side: BoolAttr", "lower: BoolAttr", "unit_diagonal: BoolAttr", "transpose_a: #stablehlo.transpose"]>;
def : Compute<"fft", Operand, ["fft_type: #stablehlo.fft_type", "fft_length: DenseI64ArrayAttr"],
  "$operand `,` `type` `=` custom<Transform>($fft_type) `,` `length` `=` $fft_length">;

class BatchNorm<string phase, list<string> ins, list<string> outs>
    : Compute<"batch_norm_" # phase, Tensors<["operand", "scale"] # ins>.all, ["epsilon: F32Attr", "feature_index: I64Attr"]> {
  let results = Tensors<outs>.all;
}
def : BatchNorm<"inference", ["offset", "mean", "variance"], ["result"]>;
def : BatchNorm<"training", ["offset"], ["output", "batch_mean", "batch_var"]>;
def : BatchNorm<"grad", ["mean", "variance", "grad_output"], ["grad_operand", "grad_scale", "grad_offset"]>;

//===----------------------------------------------------------------------===//
// Ops with regions
//===----------------------------------------------------------------------===//

defvar Paired = ["SameVariadicOperandSize"];
defvar Reduced = Inputs # ["init_values: Variadic<AnyTensor>"];
defvar AnyResults = ["results: Variadic"];

def : HloOp<"stablehlo.return", ["results: Variadic"], [], ["Pure", "Terminator"], []> {
  let syntax = ["$results attr-dict (`:` type($results)^)?"];
}
def : Nesting<"if", ["pred: BooleanTensor"], [], ["true_branch", "false_branch"], AnyResults>;
def : Nesting<"case", ["index: IntegerTensor"], [], [], AnyResults> { let regions = ["branches: Variadic<SizedRegion<1>>"]; }
let hasCustomSyntax = 1 in {
  def : Nesting<"while", ["operand: Variadic"], [], ["cond", "body"], AnyResults>;
  def : Nesting<"reduce", Reduced, ["dimensions: DenseI64ArrayAttr"], ["body"], Results, Paired>;
}
def : Nesting<"reduce_window", Reduced, Padding # [
  "window_dimensions: DenseI64ArrayAttr", "window_strides: OptionalAttr<DenseI64ArrayAttr>",
  "base_dilations: OptionalAttr<DenseI64ArrayAttr>", "window_dilations: OptionalAttr<DenseI64ArrayAttr>"], ["body"], Results, Paired>;
def : Nesting<"select_and_scatter", Tensors<["operand", "source", "init_value"]>.all,
  Padding # ["window_dimensions: OptionalAttr<DenseI64ArrayAttr>", "window_strides: OptionalAttr<DenseI64ArrayAttr>"],
  ["select", "scatter"], ["result: AnyTensor"]>;
def : Nesting<"scatter", Inputs # ["scatter_indices: AnyTensor", "updates: Variadic<AnyTensor>"],
  ["scatter_dimension_numbers: #stablehlo.scatter", "indices_are_sorted: OptionalAttr<BoolAttr>", "unique_indices: OptionalAttr<BoolAttr>"],
  ["update_computation"], Results, Paired>;
def : Nesting<"sort", Inputs, ["dimension: OptionalAttr<I64Attr>", "is_stable: OptionalAttr<BoolAttr>"], ["comparator"]>;
def : Nesting<"map", Inputs, ["dimensions: DenseI64ArrayAttr"], ["computation"], ["result: AnyTensor"]>;

//===----------------------------------------------------------------------===//
// Tuples, tokens and calls
//===----------------------------------------------------------------------===//

def : HloOp<"stablehlo.tuple", ["val: Variadic"], [], ["Pure"] # Inferred, ["result: AnyTuple"]> {
  let syntax = ["$val attr-dict `:` custom<TupleOpType>(type($val), type($result))"];
}
def : HloOp<"stablehlo.get_tuple_element", ["operand: AnyTuple"], ["index: I32Attr"], ["Pure"] # Inferred, ["result"]> {
  let syntax = ["$operand `[` $index `]`" # Signature];
}
def : HloOp<"stablehlo.optimization_barrier", ["operand: Variadic"], [], ["Pure"] # Inferred, ["result: Variadic"]> {
  let syntax = ["attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), type($result))) : (`(` `)`)?"];
}
def : HloOp<"stablehlo.create_token", [], [], ["Pure"], ["output: !stablehlo.token"]> { let syntax = ["attr-dict `:` type(results)"]; }
def : HloOp<"stablehlo.after_all", ["inputs: Variadic<!stablehlo.token>"], [], ["Pure"], ["result: !stablehlo.token"]> {
  let syntax = ["$inputs attr-dict `:` custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))"];
}

def HloCustomCall : Op<StableHlo, "custom_call", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  defvar List = OptionalAttr<ArrayAttr>;
  let arguments = (ins Variadic<AnyType>:$inputs, StrAttr:$call_target_name, OptionalAttr<BoolAttr>:$has_side_effect,
    OptionalAttr<AnyAttr>:$backend_config, OptionalAttr<I32Attr>:$api_version, List:$called_computations,
    List:$operand_layouts, List:$result_layouts, List:$output_operand_aliases, List:$result_tilings);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "custom<CustomCallTarget>($call_target_name) `(` $inputs `)` attr-dict `:` functional-type(operands, results)";
}
def : Effectful<"composite", ["inputs: Variadic"],
  ["name: StrAttr", "composite_attributes: OptionalAttr<DictionaryAttr>", "decomposition: FlatSymbolRefAttr", "version: OptionalAttr<I32Attr>"],
  AnyResults> {
  let regions = ["composite_regions: Variadic"];
  let syntax = ["$name operands (` ` `(` $composite_regions^ `)`)?" # Signature];
}

//===----------------------------------------------------------------------===//
// Communication
//===----------------------------------------------------------------------===//

defvar Stream = ["MemRead", "MemWrite"];
defvar NewToken = ["result: !stablehlo.token"];
defvar PointToPoint = [
  "channel_handle: #stablehlo.channel_handle", "is_host_transfer: OptionalAttr<BoolAttr>", "source_target_pairs: OptionalAttr<I64ElementsAttr>"];
def : Effectful<"infeed", Token, ["infeed_config: OptionalAttr<StrAttr>", "layout: OptionalAttr<ArrayAttr>"], AnyResults, Stream>;
def : Effectful<"outfeed", Inputs # Token, ["outfeed_config: OptionalAttr<StrAttr>"], NewToken, Stream>;
def : Effectful<"send", Inputs # Token, PointToPoint, NewToken, Stream>;
def : Effectful<"recv", Token, PointToPoint, AnyResults, Stream>;

defvar Channel = ["channel_handle: OptionalAttr<#stablehlo.channel_handle>"];
defvar Groups = ["replica_groups"] # Channel;
defvar GlobalIds = ["use_global_device_ids: UnitAttr"];
defvar DynamicRoot = ["has_dynamic_root: UnitAttr"];
defvar Operands = ["operands: Variadic<AnyTensor>"];
def : Effectful<"all_gather", Operands, Groups # GlobalIds # ["all_gather_dim: I64Attr"]>;
def : Effectful<"all_to_all", Operands, Groups # ["split_dimension: I64Attr", "concat_dimension: I64Attr", "split_count: I64Attr"]>;
def : Effectful<"collective_broadcast", Operands, Groups # DynamicRoot>;
def : Effectful<"collective_permute", Operand, Channel # ["source_target_pairs: I64ElementsAttr"], ["result: AnyTensor"]>;
let regions = ["computation: SizedRegion<1>"] in {
  def : Effectful<"all_reduce", Operands, Groups # GlobalIds>;
  def : Effectful<"collective_reduce", Operands, Groups # GlobalIds # DynamicRoot>;
  def : Effectful<"reduce_scatter", Operand, Groups # GlobalIds # ["scatter_dimension: I64Attr"], ["result: AnyTensor"]>;
}
def HloCrossReplicaSum : Op<StableHlo, "cross-replica-sum", [Pure]> {
  let arguments = (ins AnyTensor:$operand, I64ElementsAttr:$replica_groups);
  let results = (outs AnyTensor:$result);
}

def : Effectful<"async_start", Operands, [], ["result: !stablehlo.future"], ["IsolatedFromAbove"]> { let regions = ["body: SizedRegion<1>"]; }
def : Effectful<"async_done", ["operand: !stablehlo.future"], [], ["result: AnyTensor"]>;
