package vhlo

import (
	"slices"
	"strings"
)

// An op is a row of the table: one StableHLO or func op, and the one or two VHLO ops that stand for it.
type op struct {
	// name has no dialect or version.
	name string
	// since and v2 are the versions that brought name_v1 and name_v2. v2 is 0 if there is none.
	since, v2 Version
	fields    []field
	// limits say what older versions could not do with the op, apart from its fields.
	limits []limit
}

func row(name string, since, v2 Version, fields []field, limits ...limit) op {
	return op{name, since, v2, fields, limits}
}

// A field is an attribute of a VHLO op. None is optional.
type field struct {
	name string
	form form
	// usual is what stands for an attribute that the StableHLO op leaves out. It is nil if that is required.
	usual *usual
	// only is 1 or 2 if just that version of the op has the field.
	only int
	// group is set if StableHLO holds the field as the parameter param of an attribute.
	group *group
	param string
}

// A group is a StableHLO attribute that VHLO takes apart.
type group struct {
	attr, def  string
	isOptional bool
}

// A form is how a field differs from its attribute.
type form uint8

const (
	same        form = iota
	asTensor         // a dense array
	asBool           // a unit flag
	asString         // a symbol
	asStrings        // an array of symbols
	asAPIChoice      // the integer that names a custom call's API
)

func required(names ...string) []field { return fieldsOf(names, field{}) }
func arrays(names ...string) []field   { return fieldsOf(names, field{form: asTensor}) }

func optional(value *usual, names ...string) []field { return fieldsOf(names, field{usual: value}) }

func optionalArrays(value *usual, names ...string) []field {
	return fieldsOf(names, field{form: asTensor, usual: value})
}

func flags(names ...string) []field { return fieldsOf(names, field{form: asBool, usual: no}) }

func fieldsOf(names []string, like field) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i] = like
		fields[i].name = name
	}
	return fields
}

func onlyIn(version int, fields []field) []field {
	for i := range fields {
		fields[i].only = version
	}
	return fields
}

func inside(g group, lists ...[]field) []field {
	fields := slices.Concat(lists...)
	for i := range fields {
		fields[i].group = &g
		fields[i].param = fields[i].name
	}
	return fields
}

// table returns every op. Versions are written as in Version: 9 is 0.9, and 105 is 1.5.
func table() []op {
	join := slices.Concat[[]field]
	var (
		handle  = &group{"channel_handle", "stablehlo.channel_handle", false}
		channel = []field{{name: "channel_id", usual: zero, group: &group{handle.attr, handle.def, true}, param: "handle"}}
		groups  = join(required("replica_groups"), channel)
		global  = join(groups, flags("use_global_device_ids"))

		transfer = join(
			[]field{{name: "channel_id", group: handle, param: "handle"}, {name: "channel_type", group: handle, param: "type"}},
			optional(no, "is_host_transfer"), onlyIn(2, optional(emptyTensor, "source_target_pairs")))
		precision = optional(defaultPrecision, "precision_config")
		accuracy  = onlyIn(2, optional(defaultAccuracy, "result_accuracy"))
		batchNorm = required("epsilon", "feature_index")

		convolution = join(
			inside(group{"dimension_numbers", "stablehlo.conv", false},
				required("input_batch_dimension", "input_feature_dimension"), arrays("input_spatial_dimensions"),
				required("kernel_input_feature_dimension", "kernel_output_feature_dimension"), arrays("kernel_spatial_dimensions"),
				required("output_batch_dimension", "output_feature_dimension"), arrays("output_spatial_dimensions")),
			optionalArrays(ones, "window_strides", "lhs_dilation", "rhs_dilation"), optionalArrays(noReversal, "window_reversal"),
			required("feature_group_count", "batch_group_count"), precision)
		gather = join(
			inside(group{"dimension_numbers", "stablehlo.gather", false},
				arrays("offset_dims", "collapsed_slice_dims", "start_index_map"), required("index_vector_dim"),
				onlyIn(2, optionalArrays(emptyTensor, "operand_batching_dims", "start_indices_batching_dims"))),
			optional(no, "indices_are_sorted"))
		scatter = join(
			inside(group{"scatter_dimension_numbers", "stablehlo.scatter", false},
				arrays("update_window_dims", "inserted_window_dims", "scatter_dims_to_operand_dims"), required("index_vector_dim"),
				onlyIn(2, optionalArrays(emptyTensor, "input_batching_dims", "scatter_indices_batching_dims"))),
			optional(no, "indices_are_sorted", "unique_indices"))
		dot = join(
			inside(group{"dot_dimension_numbers", "stablehlo.dot", false},
				arrays("lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions", "rhs_contracting_dimensions")),
			inside(group{"algorithm", "stablehlo.dot_algorithm", true}, onlyIn(2, optional(noneType,
				"lhs_precision_type", "rhs_precision_type", "accumulation_type", "lhs_component_count", "rhs_component_count",
				"num_primitive_operations", "allow_imprecise_accumulation"))),
			precision)
		customCall = join(
			required("call_target_name"), optional(no, "has_side_effect"), optional(noConfig, "backend_config"),
			[]field{{name: "api_version", form: asAPIChoice, usual: originalAPI}, {name: "called_computations", form: asStrings, usual: emptyArray}},
			optional(noLayouts, "operand_layouts", "result_layouts"), optional(emptyArray, "output_operand_aliases"),
			onlyIn(2, optional(emptyArray, "result_tilings")))
		composite = join(
			required("name"), []field{{name: "decomposition", form: asString}},
			optional(emptyDict, "composite_attributes"), optional(zero, "version"))
	)

	ops := []op{
		row("all_gather", 9, 105, join(global, required("all_gather_dim")), oneOperandBefore(105)),
		row("all_reduce", 9, 105, global, oneOperandBefore(105), noPromotion),
		row("all_to_all", 9, 105, join(groups, required("split_dimension", "concat_dimension", "split_count")), oneOperandBefore(105)),
		row("async_done", 115, 0, nil),
		row("async_start", 115, 0, nil),
		row("batch_norm_grad", 9, 0, batchNorm),
		row("batch_norm_inference", 9, 0, batchNorm),
		row("batch_norm_training", 9, 0, batchNorm),
		row("broadcast", 9, 0, arrays("broadcast_sizes")),
		row("broadcast_in_dim", 9, 0, arrays("broadcast_dimensions")),
		row("call", 9, 0, []field{{name: "callee", form: asString}}),
		row("cholesky", 9, 0, optional(no, "lower")),
		row("collective_broadcast", 16, 120, join(groups, onlyIn(2, flags("has_dynamic_root"))), oneOperandBefore(120)),
		row("collective_permute", 9, 0, join(channel, required("source_target_pairs"))),
		row("collective_reduce", 119, 0, join(global, flags("has_dynamic_root"))),
		row("compare", 9, 0, join(required("comparison_direction"), optional(noCompareType, "compare_type"))),
		row("composite", 19, 114, composite, noCompositeRegions),
		row("concatenate", 9, 0, required("dimension")),
		row("constant", 9, 0, required("value")),
		row("convolution", 9, 0, join(convolution, optional(noPadding, "padding"))),
		row("cross-replica-sum", 9, 0, required("replica_groups")),
		row("custom_call", 9, 118, customCall, customCallLimit),
		row("dot", 9, 0, precision),
		row("dot_general", 9, 106, dot),
		row("dynamic_broadcast_in_dim", 9, 0, join(
			arrays("broadcast_dimensions"), optionalArrays(emptyTensor, "known_expanding_dimensions", "known_nonexpanding_dimensions"))),
		row("dynamic_conv", 9, 20, join(convolution, onlyIn(1, optional(noPadding, "padding")))),
		row("dynamic_gather", 9, 101, gather),
		row("dynamic_iota", 9, 0, required("iota_dimension")),
		row("dynamic_slice", 9, 0, arrays("slice_sizes")),
		row("einsum", 9, 0, required("einsum_config")),
		row("exponential", 9, 109, accuracy),
		row("fft", 9, 0, join(required("fft_type"), arrays("fft_length"))),
		row("func", 9, 0, join(
			required("sym_name", "function_type"), optional(emptyString, "sym_visibility"), optional(emptyArray, "arg_attrs", "res_attrs"))),
		row("gather", 9, 101, join(gather, arrays("slice_sizes"))),
		row("get_dimension_size", 9, 0, required("dimension")),
		row("get_tuple_element", 9, 0, required("index")),
		row("infeed", 9, 0, join(optional(emptyString, "infeed_config"), optional(emptyArray, "layout"))),
		row("iota", 9, 0, required("iota_dimension")),
		row("map", 9, 0, arrays("dimensions")),
		row("outfeed", 9, 0, optional(emptyString, "outfeed_config")),
		row("pad", 9, 0, arrays("edge_padding_low", "edge_padding_high", "interior_padding")),
		row("recv", 9, 112, transfer),
		row("reduce", 9, 0, arrays("dimensions"), noPromotion),
		row("reduce_precision", 9, 0, required("exponent_bits", "mantissa_bits")),
		row("reduce_scatter", 9, 0, join(global, required("scatter_dimension")), noPromotion),
		row("reduce_window", 9, 0, join(
			arrays("window_dimensions"), optionalArrays(ones, "window_strides", "base_dilations", "window_dilations"),
			optional(noPadding, "padding")), noPromotion),
		row("reverse", 9, 0, arrays("dimensions")),
		row("rng", 9, 0, required("rng_distribution")),
		row("rng_bit_generator", 9, 0, required("rng_algorithm")),
		row("scatter", 9, 101, scatter, noPromotion),
		row("select_and_scatter", 9, 0, join(
			arrays("window_dimensions"), optionalArrays(ones, "window_strides"), optional(noPadding, "padding")), noPromotion),
		row("send", 9, 112, transfer),
		row("set_dimension_size", 9, 0, required("dimension")),
		row("slice", 9, 0, arrays("start_indices", "limit_indices", "strides")),
		row("sort", 9, 0, join(optional(lastDimension, "dimension"), optional(no, "is_stable"))),
		row("tan", 104, 110, accuracy),
		row("torch_index_select", 9, 0, required("dim", "batch_dims")),
		row("transpose", 9, 0, arrays("permutation")),
		row("triangular_solve", 9, 0, required("left_side", "lower", "unit_diagonal", "transpose_a")),
		row("unary_einsum", 9, 0, required("einsum_config")),
	}
	for name := range strings.FieldsSeq(`cbrt cosine exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tanh`) {
		ops = append(ops, row(name, 9, 110, accuracy))
	}
	for name := range strings.FieldsSeq(`
		abs add after_all and atan2 bitcast_convert case ceil clamp complex convert count_leading_zeros create_token divide
		dynamic_pad dynamic_reshape dynamic_update_slice floor if imag is_finite maximum minimum multiply negate not
		optimization_barrier or partition_id popcnt power real real_dynamic_slice remainder replica_id reshape return
		round_nearest_afz round_nearest_even select shift_left shift_right_arithmetic shift_right_logical sign subtract
		tuple uniform_dequantize uniform_quantize while xor`) {
		ops = append(ops, row(name, 9, 0, nil))
	}
	return ops
}
