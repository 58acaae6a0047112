package mlirbc

// A field is how one parameter of a dialect's attribute is encoded.
type field uint8

const (
	uintField    field = iota // a varint, which may name an enum's case
	intField                  // a signed varint
	boolField                 // a byte
	floatField                // the bits of an f64
	stringField               // the index of a string
	typeField                 // the index of a type
	attrField                 // the index of an attribute
	symbolOrAttr              // an attribute, of which a string stands for a symbol

	// The rest can hold nothing.
	attrOrNone // the flagged index of an attribute, or 0
	attrIfTrue // a byte, and if it is 1 an attribute
	attrIfOne  // a varint, and if it is 1 an attribute
	uintOrNone // a flagged varint, or 0
	intsField  // a count, and signed varints
	attrsField // a count, and attributes
	uintsIfAny // a byte, and if it is 1 a count and varints
	attrsIfAny // a byte, and if it is 1 a count and flagged indexes of attributes
)

func (f field) mayBeAbsent() bool { return f >= attrOrNone }

// A layout is the encoding of a dialect's attribute. Its fields are the first parameters of the definition, in order.
// Any later parameter has its default.
type layout struct {
	name   string
	fields []field
}

// layoutsOf returns the layouts of a dialect by their codes. One with no name is not in use.
func layoutsOf(dialect string) []layout {
	switch dialect {
	case "llvm":
		return llvmLayouts
	case "stablehlo":
		return stablehloLayouts
	case "chlo":
		return chloLayouts
	case "sdy":
		return sdyLayouts
	}
	return nil
}

var llvmLayouts = []layout{
	{"llvm.di_basic_type", []field{uintField, stringField, uintField, uintField}},
	{"llvm.di_compile_unit", []field{attrField, uintField, attrField, attrOrNone, boolField, uintField, uintField}},
	{"llvm.di_composite_type", []field{
		attrOrNone, boolField, uintField, attrOrNone, attrOrNone, uintField, attrOrNone, attrOrNone, uintField, uintField, uintField,
		attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrsIfAny,
	}},
	{"llvm.di_derived_type", []field{uintField, attrOrNone, attrOrNone, uintField, uintField, uintField, uintOrNone, attrOrNone}},
	{"llvm.di_expression_elem", []field{uintField, uintsIfAny}},
	{"llvm.di_expression", []field{attrsIfAny}},
	{"llvm.di_file", []field{stringField, stringField}},
	{"llvm.di_global_variable", []field{attrOrNone, attrOrNone, attrOrNone, attrField, uintField, attrField, boolField, boolField, uintField}},
	{"llvm.di_global_variable_expression", []field{attrField, attrOrNone}},
	{"llvm.di_imported_entity", []field{uintField, attrField, attrField, attrOrNone, uintField, attrOrNone, attrsIfAny}},
	{"llvm.di_label", []field{attrField, attrOrNone, attrOrNone, uintField}},
	{"llvm.di_lexical_block", []field{attrField, attrOrNone, uintField, uintField}},
	{"llvm.di_lexical_block_file", []field{attrField, attrOrNone, uintField}},
	{"llvm.di_local_variable", []field{attrField, attrOrNone, attrOrNone, uintField, uintField, uintField, attrOrNone, uintField}},
	{"llvm.di_namespace", []field{attrOrNone, attrOrNone, boolField}},
	{"llvm.di_subprogram", []field{
		attrOrNone, boolField, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, uintField, uintField, uintField,
		attrOrNone, attrsIfAny, attrsIfAny,
	}},
	{"llvm.di_subrange", []field{attrOrNone, attrOrNone, attrOrNone, attrOrNone}},
	{"llvm.di_subroutine_type", []field{uintField, attrsIfAny}},
	{"llvm.loop_annotation", []field{
		attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrOrNone,
		attrOrNone, attrOrNone, attrOrNone, attrOrNone, attrsIfAny,
	}},
}

var stablehloLayouts = []layout{
	1:  {"stablehlo.channel_handle", []field{intField, intField}},
	2:  {"stablehlo.comparison_direction", []field{uintField}},
	3:  {"stablehlo.comparison_type", []field{uintField}},
	4:  {"stablehlo.conv", []field{intField, intField, intsField, intField, intField, intsField, intField, intField, intsField}},
	5:  {"stablehlo.dot", []field{intsField, intsField, intsField, intsField}},
	6:  {"stablehlo.fft_type", []field{uintField}},
	7:  {"stablehlo.gather", []field{intsField, intsField, intsField, intsField, intsField, intField}},
	8:  {"stablehlo.precision", []field{uintField}},
	9:  {"stablehlo.rng_algorithm", []field{uintField}},
	10: {"stablehlo.rng_distribution", []field{uintField}},
	11: {"stablehlo.scatter", []field{intsField, intsField, intsField, intsField, intsField, intField}},
	12: {"stablehlo.transpose", []field{uintField}},
	13: {"stablehlo.bounds", []field{intsField}},
	14: {"stablehlo.output_operand_alias", []field{intsField, intField, intsField}},
	15: {"stablehlo.dot_algorithm", []field{typeField, typeField, typeField, intField, intField, intField, boolField}},
	16: {"stablehlo.result_accuracy_mode", []field{uintField}},
	17: {"stablehlo.result_accuracy", []field{floatField, floatField, intField, attrField}},
	18: {"stablehlo.replica_group_mesh_axes", []field{attrField, attrsField}},
	19: {"stablehlo.sub_axis_info", []field{intField, intField}},
	20: {"stablehlo.axis_ref", []field{stringField, attrIfTrue}},
	21: {"stablehlo.mesh_axis", []field{stringField, intField}},
	22: {"stablehlo.mesh", []field{attrField, attrIfTrue}},
}

var chloLayouts = []layout{
	{"chlo.comparison_direction", []field{uintField}},
	{"chlo.comparison_type", []field{uintField}},
}

// An attribute with several layouts is written in the first that holds it, which the most readers know.
var sdyLayouts = []layout{
	0:  {"sdy.manual_axes", []field{attrsField}},
	1:  {"sdy.mesh_axis", []field{stringField, intField}},
	2:  {"sdy.mesh", []field{attrsField, intsField}},
	3:  {"sdy.sub_axis_info", []field{intField, intField}},
	4:  {"sdy.axis_ref", []field{stringField, attrOrNone}},
	5:  {"sdy.dimension_sharding", []field{attrsField, boolField, uintOrNone}},
	6:  {"sdy.sharding", []field{attrField, attrsField, attrsField}},
	7:  {"sdy.sharding_per_value", []field{attrsField}},
	8:  {"sdy.dim_mapping", []field{intsField}},
	9:  {"sdy.tensor_mapping", []field{attrsField}},
	10: {"sdy.op_sharding_rule", []field{intsField, attrsField, attrsField, intsField, intsField, intsField, intsField, boolField}},
	11: {"sdy.axis_ref_list", []field{attrsField}},
	12: {"sdy.list_of_axis_ref_lists", []field{attrsField}},
	13: {"sdy.all_to_all_param", []field{attrsField, intField, intField}},
	14: {"sdy.all_to_all_param_list", []field{attrsField}},
	15: {"sdy.sharding", []field{attrField, attrsField, attrsField, attrsField}},
	16: {"sdy.sharding_per_value", []field{attrsField}},
	17: {"sdy.sharding", []field{attrField, attrsField, attrsField, attrsField, intField}},
}

// vhloLayouts holds the VHLO attributes that stand for StableHLO's.
var vhloLayouts = []layout{
	3:  {"stablehlo.comparison_direction", []field{uintField}},
	4:  {"stablehlo.comparison_type", []field{uintField}},
	7:  {"stablehlo.fft_type", []field{uintField}},
	10: {"stablehlo.output_operand_alias", []field{intsField, intField, intsField}},
	11: {"stablehlo.precision", []field{uintField}},
	12: {"stablehlo.rng_algorithm", []field{uintField}},
	13: {"stablehlo.rng_distribution", []field{uintField}},
	16: {"stablehlo.transpose", []field{uintField}},
	18: {"stablehlo.bounds", []field{intsField}},
	19: {"stablehlo.result_accuracy_mode", []field{uintField}},
	20: {"stablehlo.result_accuracy", []field{floatField, floatField, intField, attrField}},
	21: {"stablehlo.sub_axis_info", []field{intField, intField}},
	22: {"stablehlo.axis_ref", []field{attrField, attrIfOne}},
	23: {"stablehlo.replica_group_mesh_axes", []field{symbolOrAttr, attrField}},
	24: {"stablehlo.mesh_axis", []field{attrField, intField}},
	25: {"stablehlo.mesh", []field{attrField, attrOrNone}},
}
