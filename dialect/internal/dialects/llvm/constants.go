package llvm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyConstant(op store.Op) error {
	if value, t := op.Attr("value"), op.Result(0).Type(); !fitsConstant(value, t) {
		return fmt.Errorf("cannot give the type '%s' to the value %s", t, value)
	}
	return nil
}

// fitsConstant reports whether value can be a constant of type t. An integer may be written with any width.
func fitsConstant(value *store.Attr, t *store.Type) bool {
	switch {
	case t.Is(targetType):
		return false
	case t.Is(structType):
		return fitsStruct(value, t)
	}
	switch value.Kind {
	case store.IntegerAttr:
		return t.Kind == store.IntegerType
	case store.FloatAttr:
		return holdsFloat(t, value.Type)
	case store.StringAttr:
		return holdsText(t, value)
	case store.ArrayAttr:
		return t.Is(arrayType) && t.Params[0].Value.Is(structType) && t.Params[1].Int == int64(value.Len())
	case store.DenseAttr, store.DenseStringsAttr, store.DenseResourceAttr, store.SparseAttr:
		return fitsElements(value, t)
	}
	return value.Kind == store.DialectAttr && value.Type != nil || value.Kind == store.OpaqueAttr
}

func fitsStruct(value *store.Attr, t *store.Type) bool {
	members := membersOf(t)
	if value.Kind != store.ArrayAttr || value.Len() != members.Len() {
		return false
	}
	for i, part := range value.Elems {
		if part.Kind != store.IntegerAttr && part.Kind != store.FloatAttr || part.Type != members.Elems[i].Value {
			return false
		}
	}
	return true
}

func fitsElements(value *store.Attr, t *store.Type) bool {
	elem, count := t, int64(1)
	for elem.Is(arrayType) {
		count *= elem.Params[1].Int
		elem = elem.Params[0].Value
	}
	if elem.IsScalable() {
		return value.Splat
	}
	count *= elem.NumElements()
	elem = elem.ElemOrSelf()
	switch given := value.Type.ElemOrSelf(); {
	case elem == t || count != value.Type.NumElements():
		return false
	case given.Kind == store.FloatType:
		return holdsFloat(elem, given)
	default:
		return given.Kind != store.IntegerType || elem.Kind == store.IntegerType
	}
}

// holdsFloat allows an integer of the float's width, which is how LLVM holds the floats that it lacks.
func holdsFloat(t, float *store.Type) bool {
	if t.Kind == store.IntegerType {
		return t.Width == float.Width
	}
	return t.Kind != store.FloatType || t == float
}

func holdsText(t *store.Type, text *store.Attr) bool {
	return t.Is(arrayType) && t.Params[1].Int == int64(len(text.Text)) && t.Params[0].Value.Width == 8
}
