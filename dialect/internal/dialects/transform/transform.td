// The ops that mlir-opt adds to the transform dialect for upstream's own tests. No installed .td file defines them,
// yet they turn up in the tests of other dialects.

include "mlir-rewrite/Syntax.td"

class Handle<string name, string interface> : DeclareType<"transform." # name> {
  let traits = [interface];
}
def : Handle<"test_dialect_op", "TransformHandleTypeInterface">;
def : Handle<"test_dialect_param", "TransformParamTypeInterface">;

class Probe<string name, list<string> takes, list<string> gives, string format, list<string> holds = []>
    : DeclareOp<"transform." # name> {
  let operands = takes;
  let results = gives;
  let attributes = holds;
  let syntax = [format];
}

// Written as a call on one handle.
class Call<string name, list<string> gives, list<string> flags = []>
    : Probe<"test_" # name, ["in"], gives, "$in attr-dict `:` functional-type(operands, results)",
            !foreach(flag, flags, flag # ": UnitAttr")>;

foreach name = ["copy_payload", "produce_value_handle_to_self_operand", "reverse_payload_ops", "wrong_number_of_multi_results"] in
  def : Call<name, ["out"]>;
def : Call<"correct_number_of_multi_results", ["result1", "result2"]>;
def : Call<"mixed_null_and_non_null_results", ["null", "non_null"]>;
def : Call<"produce_transform_param_or_forward_operand", ["out", "param"],
           ["first_result_is_null", "first_result_is_param", "second_result_is_handle"]>;
def : Call<"remap_operand_to_self", ["out: Optional"]>;
def : Call<"required_memory_effects", ["out"], ["has_operand_effect", "has_result_effect", "modifies_payload"]>;
def : Call<"tracked_rewrite", []>;
def : Call<"wrong_number_of_results", ["a", "b", "c"]>;

// Written with the type of their one handle.
foreach name = ["check_if_test_extension_present", "consume_operand_each", "mixed_success_and_silenceable",
                "produce_invalid_ir", "report_number_of_tracked_handles_nested_under"] in
  def : Probe<"test_" # name, ["in"], [], "$in attr-dict `:` type($in)">;
foreach name = ["consume_operand_of_op_kind_or_fail", "succeed_if_operand_of_op_kind"] in
  def : Probe<"test_" # name, ["in"], [], "$in `,` $op_kind attr-dict `:` type($in)", ["op_kind: StrAttr"]>;
foreach name = ["empty_payload", "null_param", "null_payload", "null_value"] in
  def : Probe<"test_produce_" # name, [], ["out"], "attr-dict `:` type($out)">;
def : Probe<"test_emit_remark_and_erase_operand", ["in"], [], "$in `,` $remark attr-dict `:` type($in)",
            ["remark: StrAttr", "fail_after_erase: UnitAttr"]>;
def : Probe<"test_produce_param", [], ["out"], "`(` $attr `)` attr-dict `:` type($out)", ["attr"]>;
def : Probe<"test_produce_param_with_number_of_test_ops", ["in"], ["out: !transform.test_dialect_param"],
            "$in attr-dict `:` type($in)">;

// Written with their name alone.
foreach name = ["apply_conversion_patterns.transform.test_conversion_patterns",
                "apply_conversion_patterns.transform.test_type_converter",
                "apply_patterns.transform.test_patterns", "test_remove_test_extension"] in
  def : Probe<name, [], [], "attr-dict">;

foreach name = ["argument_of_parent_block", "result"] in
  def : Probe<"test_produce_value_handle_to_" # name, ["in"], ["out"],
              "$in `,` $number attr-dict `:` functional-type(operands, results)", ["number: I64Attr"]>;
def : Probe<"test_add_test_extension", [], [], "$message attr-dict", ["message: StrAttr"]>;
def : Probe<"test_add_to_param", ["in: Optional<!transform.test_dialect_param>"], ["out: !transform.test_dialect_param"],
            "($in^ `,`)? $addendum attr-dict", ["addendum: I32Attr"]>;
def : Probe<"test_consume_operand", ["in", "other: Optional"], [],
            "$in (`,` $other^)? attr-dict `:` type($in) (`,` type($other)^)?", ["allow_repeated_handles: UnitAttr"]>;
def : Probe<"test_dummy_payload_op", ["in: Variadic"], ["out: Variadic"],
            "$in attr-dict `:` functional-type(operands, results)", ["fail_to_verify: UnitAttr"]>;
def : Probe<"test_notify_payload_op_replaced", ["in", "other"], [],
            "$in `,` $other attr-dict `:` functional-type(operands, results)">;
def : Probe<"test_produce_self_handle_or_forward_operand", ["in: Optional"], ["out"],
            "($in^)? attr-dict `:` functional-type($in, $out)">;
def : Probe<"test_re_enter_region", ["in: Variadic"], [], "($in^ `:` type($in))? attr-dict-with-keyword regions"> {
  let regions = ["body: SizedRegion<1>"];
}
def : Probe<"test_transform_op_with_regions", [], [], "attr-dict-with-keyword regions"> {
  let regions = ["first", "second"];
}
def : DeclareOp<"transform.test_branching_transform_op_terminator"> {
  let successors = ["targets: Variadic"];
  let traits = ["Terminator"];
}
