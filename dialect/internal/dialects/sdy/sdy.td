// The Shardy dialect, as of revision a0277a83e7f8 of openxla/shardy.

include "../hlo/hlo.td"

//===----------------------------------------------------------------------===//
// Attributes. Those with no syntax here have it in a hook.
//===----------------------------------------------------------------------===//

def : DeclareEnum<"sdy.PropagationDirection", ["NONE", "FORWARD", "BACKWARD", "BOTH"]>;
def : DeclareEnum<"sdy.ReductionOp", ["sum", "max", "min"]>;
def : DeclareEnum<"sdy.EdgeNodeType", ["operand", "result"]>;

class Sequence<string name, string kind, string format, string param = "value">
    : DeclareAttr<"sdy." # name, [param # ": List<" # kind # ">"], [format]>;

defvar Braced = "`{` `` $value `` `}`";
defvar Bracketed = "`[` $value `]`";

// Meshes, and references to their axes.
def : DeclareAttr<"sdy.mesh_axis", ["name: string", "size: int64_t"], ["`` $name `` `=` `` $size"]>;
def : DeclareAttr<"sdy.mesh", ["axes: List<#sdy.mesh_axis>", "device_ids: List<int64_t>"]>;
def : DeclareAttr<"sdy.sub_axis_info", ["pre_size: int64_t", "size: int64_t"], ["`(` $pre_size `)` `` $size"]>;
def : DeclareAttr<"sdy.axis_ref", ["name: string", "sub_axis_info: Optional<#sdy.sub_axis_info>"],
  ["`` $name (`` `:` `` $sub_axis_info^)?"]>;
def : Sequence<"manual_axes", "string", Braced>;
def : Sequence<"axis_ref_list", "#sdy.axis_ref", Braced>;
def : Sequence<"list_of_axis_ref_lists", "#sdy.axis_ref_list", Bracketed>;
def : DeclareAttr<"sdy.all_to_all_param", ["axes: List<#sdy.axis_ref>", "src_dim: int64_t", "tgt_dim: int64_t"],
  ["`` `{` `` $axes `` `}` `` `:` $src_dim `` `->` `` $tgt_dim"]>;
def : Sequence<"all_to_all_param_list", "#sdy.all_to_all_param", Bracketed>;

// How a tensor is split over a mesh.
def : DeclareAttr<"sdy.dimension_sharding", ["axes: List<#sdy.axis_ref>", "is_closed: bool", "priority: Optional<int64_t>"]>;
def : DeclareAttr<"sdy.sharding", [
  "mesh_or_ref: Attribute", "dim_shardings: List<#sdy.dimension_sharding>", "replicated_axes: List<#sdy.axis_ref>",
  "unreduced_axes: List<#sdy.axis_ref>", "reduction_op: Enum<sdy.ReductionOp>"]>;
def : Sequence<"sharding_per_value", "#sdy.sharding", "`<` `[` $shardings `]` `>`", "shardings">;

// Which dimensions of an op's operands and results go together.
def : DeclareAttr<"sdy.dim_mapping", ["factor_indices: List<int64_t>"]>;
def : Sequence<"tensor_mapping", "#sdy.dim_mapping", "`` `[` $dim_mappings `]`", "dim_mappings">;
def : DeclareAttr<"sdy.op_sharding_rule",
  ["factor_sizes: List<int64_t>"]
  # !foreach(side, ["operand", "result"], side # "_mappings: List<#sdy.tensor_mapping>")
  # !foreach(role, ["reduction", "need_replication", "permutation", "blocked_propagation"], role # "_factors: List<int64_t>")
  # ["is_custom_rule: bool"]>;

// The record that Shardy can keep of how shardings spread.
def : DeclareAttr<"sdy.edge_value_ref", ["type: Enum<sdy.EdgeNodeType>", "index: int64_t"], ["`` $type `` custom<Dash>() `` $index"]>;
def : DeclareAttr<"sdy.axis_to_propagation_details",
  ["axis_name: #sdy.axis_ref", "source: #sdy.edge_value_ref", "targets: List<#sdy.edge_value_ref>"],
  ["`{` $axis_name `=` $source `->` `[` `` $targets `]` `}`"]>;
def : DeclareAttr<"sdy.propagation_one_step", ["step_index: int64_t", "axis_entries: List<#sdy.axis_to_propagation_details>"],
  ["`{` `step` `` custom<Dash>() `` $step_index `=` `[` $axis_entries `]` `}`"]>;
def : Sequence<"propagation_edges", "#sdy.propagation_one_step", "`<` `[` $value `]` `>`">;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

class ShardyOp<string name, list<string> ins, list<string> attrs, list<string> extra, list<string> outs, string format>
    : HloOp<"sdy." # name, ins, attrs, extra, outs> {
  let syntax = [format];
}

// The format of "key=value".
class Keyed<string key, string value> { string format = " `" # key # "` `` `=` `` " # value; }

// An op that passes its operand on.
class Marker<string name, string operand, string type, list<string> attrs, string format, list<string> extra = []>
    : ShardyOp<name, [operand # ": " # type], attrs, ["SameOperandsAndResultType"] # Inferred # extra, ["result: " # type],
               format # " attr-dict `:` type($result)">;

def : ShardyOp<"mesh", [], ["sym_name: SymbolNameAttr", "mesh: #sdy.mesh"], ["Symbol", "HasParent<builtin.module>"], [],
  "$sym_name `=` $mesh attr-dict">;
def : PureHloOp<"sdy.constant", [], ["value: ElementsAttr"], Inferred> {
  let results = ["output: AnyStaticShapeTensor"];
  let hasCustomSyntax = 1;
}

def : Marker<"sharding_constraint", "input", "AnyType", ["sharding: #sdy.sharding"], "$input $sharding">;
def : Marker<"reshard", "input", "AnyType", ["sharding: #sdy.sharding"], "$input $sharding", ["Pure"]>;
def : Marker<"data_flow_edge", "input", "AnyShaped", ["sharding: OptionalAttr<#sdy.sharding>"],
  "$input (" # Keyed<"sharding", "$sharding^">.format # ")?">;
def : Marker<"func_data_flow_edge", "operand", "AnyShaped", [], "$operand">;
def : Marker<"propagation_barrier", "input", "AnyRankedTensor", ["allowed_direction: Enum<sdy.PropagationDirection>"],
  "$input" # Keyed<"allowed_direction", "$allowed_direction">.format, ["Pure"]>;
def : ShardyOp<"sharding_group", ["input: AnyRankedTensor"], ["group_id: I64Attr"], [], [],
  "$input" # Keyed<"group_id", "$group_id">.format # " attr-dict `:` type($input)">;

// An op that moves a tensor's parts between devices.
class Collective<string name, list<string> attrs, string lead>
    : Marker<name, "tensor", "AnyShaped", attrs # ["out_sharding: #sdy.sharding"], lead # " $tensor" # Keyed<"out_sharding", "$out_sharding">.format>;
class AlongAxes<string name, string attr, string kind> : Collective<name, [attr # ": #sdy." # kind], "$" # attr>;
// Earlier revisions have no reduction_op, so it stays out unless it is written.
class Reducing<string name, string attr, string kind>
    : Collective<name, [attr # ": #sdy." # kind, "reduction_op: OptionalAttr<Enum<sdy.ReductionOp>>"], "($reduction_op^)? $" # attr>;

def : AlongAxes<"all_gather", "gathering_axes", "list_of_axis_ref_lists">;
def : AlongAxes<"all_slice", "slicing_axes", "list_of_axis_ref_lists">;
def : AlongAxes<"all_to_all", "params", "all_to_all_param_list">;
def : AlongAxes<"sharded_to_unreduced", "axes", "list_of_axis_ref_lists">;
def : AlongAxes<"replicated_to_unreduced", "axes", "axis_ref_list">;
def : Collective<"collective_permute", [], "">;
def : Reducing<"all_reduce", "reduction_axes", "axis_ref_list">;
def : Reducing<"reduce_scatter", "reduce_scatter_axes", "list_of_axis_ref_lists">;

// An op that runs its region once, on its operands.
class Computation<string name, string operands, list<string> attrs, string lead>
    : ShardyOp<name, [operands # ": Variadic"], attrs, ["RecursiveMemoryEffects", "IsolatedFromAbove", "SingleBlockImplicitTerminator<sdy.return>"],
               ["results: Variadic"], lead # " custom<Body>($body) attr-dict `:` functional-type(operands, results)"> {
  let regions = ["body: SizedRegion<1>"];
}
class Shardings<string attr> : Keyed<attr, "custom<Shardings>($" # attr # ")">;

def : Computation<"manual_computation", "tensors",
  ["in_shardings: #sdy.sharding_per_value", "out_shardings: #sdy.sharding_per_value", "manual_axes: #sdy.manual_axes"],
  "`(` operands `)`" # Shardings<"in_shardings">.format # Shardings<"out_shardings">.format # Keyed<"manual_axes", "$manual_axes">.format>;
def : Computation<"named_computation", "operands",
  ["name: StrAttr", "in_shardings: OptionalAttr<#sdy.sharding_per_value>", "out_shardings: OptionalAttr<#sdy.sharding_per_value>"],
  "`<` $name `>` `` `(` operands `)` (" # Shardings<"in_shardings">.format # "^)? (" # Shardings<"out_shardings">.format # "^)?">;
def : ShardyOp<"return", ["results: Variadic"], [], ["Pure", "Terminator"], [], "attr-dict ($results^ `:` type($results))?">;
