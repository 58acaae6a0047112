package store

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// Constant returns the value of a constant op, however its dialect spells it, and nil for any other op.
// Where the dialect lets a number's attribute and result differ in type, the value has the type of the result.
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
	return value.asNumberOf(o.Result(0).Type())
}

// asNumberOf converts a number to the scalar type t, and leaves anything else as it is.
func (a *Attr) asNumberOf(t *Type) *Attr {
	switch {
	case a == nil || a.Type == t:
	case a.Kind == IntegerAttr && t.IsIntOrIndex():
		return t.ctx.BigInt(t, a.BigValue())
	case a.Kind == IntegerAttr && t.Kind == FloatType && t.Width == a.Type.Width && t.Width < 64: // the bits of a small float
		return t.ctx.FloatBits(t, uint64(a.Int)&(1<<t.Width-1))
	case a.Kind == FloatAttr && t.Kind == FloatType && max(t.Width, a.Type.Width) <= 64:
		bits, _ := apfloat.ByName(a.Type.Name).Convert(apfloat.Bits{Low: uint64(a.Int)}, apfloat.ByName(t.Name))
		return t.ctx.FloatBits(t, bits.Low)
	}
	return a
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
