package store

import "github.com/mlirrewrite/mlir-rewrite/internal/ods"

// Constant returns the value of a constant op, however its dialect spells it, and nil for any other op.
// Where the dialect lets an integer's attribute and result differ in type, the value has the type of the result.
func (o Op) Constant() *Attr {
	if o.NumResults() != 1 || o.NumOperands() != 0 || o.Has(Opaque) {
		return nil
	}
	var value *Attr
	switch name := o.Name(); name.Text {
	case "tf.Const", "mhlo.const", "mhlo.constant":
		value = o.Attr("value")
	case "onnx.Constant":
		value = o.onnxConstant()
	case "tosa.const", "tosa.const_shape":
		value = o.Attr("values")
	case "ub.poison": // constant-like, but with no value to compute with
	default:
		if name.Traits.Has(ods.ConstantLike) {
			value = o.Attr("value")
		}
	}
	if t := o.Result(0).Type(); value.IsKind(IntegerAttr) && t.IsIntOrIndex() && t != value.Type {
		return o.m.BigInt(t, value.BigValue())
	}
	return value
}

// onnxConstant reads the one of ONNX's several attributes that the op has.
func (o Op) onnxConstant() *Attr {
	for _, name := range []string{"value", "sparse_value", "value_float", "value_floats", "value_int", "value_ints", "value_string", "value_strings"} {
		if value := o.Attr(name); value != nil {
			return value
		}
	}
	return nil
}
