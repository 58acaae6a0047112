package store

import (
	"cmp"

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
	case "llvm.mlir.zero":
		if t := o.Result(0).Type(); t.Kind == IntegerType {
			value = o.m.Int(t, 0)
		} else if t.Kind == FloatType && t.Width <= 64 {
			value = o.m.FloatBits(t, 0)
		}
	case "ub.poison": // constant-like, but with no value to compute with
	default:
		if name.Traits.Has(ods.ConstantLike) {
			value = cmp.Or(o.Attr("value"), o.soleAttr())
		}
	}
	if value.IsKind(DenseAttr) {
		return value.asElementsOf(o.Result(0).Type())
	}
	return value.asNumberOf(o.Result(0).Type())
}

// soleAttr returns the one attribute of a constant op's definition, unless that is a number which only names the constant.
func (o Op) soleAttr() *Attr {
	attrs := o.Def().Attrs
	if len(attrs) != 1 {
		return nil
	}
	value := o.Attr(attrs[0].Name)
	if value.IsKind(IntegerAttr) && value.Type != o.Result(0).Type() && value.Type != o.m.I1 {
		return nil
	}
	return value
}

// asNumberOf converts a number to the scalar type t, and leaves anything else as it is.
func (a *Attr) asNumberOf(t *Type) *Attr {
	switch {
	case a == nil || a.Type == t:
		return a
	case a.Kind == IntegerAttr && t.IsIntOrIndex():
		return t.ctx.BigInt(t, a.BigValue())
	case a.Kind == IntegerAttr && t.Kind == FloatType && t.Width == a.Type.Width && t.Width < 64: // the bits of a small float
		return t.ctx.FloatBits(t, uint64(a.Int)&(1<<t.Width-1))
	case a.Kind == FloatAttr && t.Kind == FloatType && max(t.Width, a.Type.Width) <= 64:
		return t.ctx.FloatBits(t, convertFloat(uint64(a.Int), a.Type, t))
	case a.Kind == FloatAttr && t.Kind == FloatType:
		return nil
	}
	return a
}

func convertFloat(bits uint64, from, to *Type) uint64 {
	converted, _ := apfloat.ByName(from.Name).Convert(apfloat.Bits{Low: bits}, apfloat.ByName(to.Name))
	return converted.Low
}

// asElementsOf converts dense elements to the vector type t, as llvm.mlir.constant does, and leaves them as they are for
// any other type. It returns nil if it cannot tell their values.
func (a *Attr) asElementsOf(t *Type) *Attr {
	if a.Type == t || t.Kind != VectorType {
		return a
	}
	from, to := a.Type.Elem, t.Elem
	switch {
	case !a.Splat && a.Type.NumElements() != t.NumElements():
		return nil
	case from == to:
		return t.ctx.Dense(t, a.Data)
	case from.BitWidth() == 0 || to.BitWidth() == 0 || max(from.BitWidth(), to.BitWidth()) > 64:
		return nil
	case from.IsIntOrIndex() != to.IsIntOrIndex() && from.Width != to.Width:
		return nil
	}
	values := make([]int64, a.Data.Len()/from.StorageSize())
	for i := range values {
		values[i] = a.IntAt(i)
		if from.Kind == FloatType && to.Kind == FloatType {
			spare := 64 - from.Width
			values[i] = int64(convertFloat(uint64(values[i])<<spare>>spare, from, to))
		}
	}
	return t.ctx.DenseInts(t, values)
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
