// Package packed holds the elements of scalars, vectors and tensors as packed bytes, in the layout of dense attributes.
// It reads and writes them in runs of int64 or float64, so that no code is needed for each element type.
package packed

import (
	"slices"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Tensor is a scalar, a vector or a tensor of integers, floats or complex numbers. Only its maker may change its data.
type Tensor struct {
	Elem  *store.Type
	Shape []int64 // empty for a scalar
	// Data holds the elements in row-major order, as store.Data does. It holds just one if they are all the same: a splat.
	Data []byte
}

// IsElem reports whether a Tensor can have elements of that type.
func IsElem(t *store.Type) bool {
	if t.Kind == store.ComplexType {
		t = t.Elem
	}
	return t.Kind == store.FloatType || t.IsIntOrIndex() && t.BitWidth() > 0
}

// Count returns the product of the sizes. It saturates.
func Count(shape []int64) int64 { return (&store.Type{Shape: shape}).NumElements() }

// New returns zero bits for each element.
func New(elem *store.Type, shape []int64) Tensor {
	return Tensor{elem, shape, make([]byte, Count(shape)*int64(elem.StorageSize()))}
}

// NewSplat returns zero bits for one element, which stands for them all. It holds none if the shape is empty of elements.
func NewSplat(elem *store.Type, shape []int64) Tensor {
	return Tensor{elem, shape, make([]byte, min(Count(shape), 1)*int64(elem.StorageSize()))}
}

// Of returns the value of a number, a dense array, dense elements or a dense_resource, without copying it.
// It reports false for anything else, and for a resource that was elided.
func Of(a *store.Attr) (Tensor, bool) {
	a = a.AsDense()
	if a.IsKind(store.IntegerAttr) || a.IsKind(store.FloatAttr) {
		return ofNumber(a)
	}
	if a == nil || a.Data == nil || !IsElem(a.ElemType()) {
		return Tensor{}, false
	}
	data := a.Data.Bytes()
	t := Tensor{a.ElemType(), []int64{int64(a.Len())}, unsafe.Slice(unsafe.StringData(data), len(data))}
	if a.Kind == store.DenseAttr {
		t.Shape = a.Type.Shape
	}
	if t.Len() == 0 {
		t.Data = nil
	}
	return t, true
}

// mostOfSparse is the number of elements up to which sparse ones are written out.
const mostOfSparse = 1 << 24

// OfSparse returns the value of sparse elements. It reports false if they are no numbers, or too many.
func OfSparse(a *store.Attr) (Tensor, bool) {
	values, ok := Of(a.Elems[1])
	if !ok {
		return Tensor{}, false
	}
	shape := a.Type.Shape
	if values.Len() == 0 {
		return NewSplat(values.Elem, shape), true
	}
	if max(Count(shape), values.Len()) > mostOfSparse {
		return Tensor{}, false
	}
	t := New(values.Elem, shape)
	for i := int(values.Len()) - 1; i >= 0; i-- { // of two values for one place, the first counts
		var at int64
		for dim, size := range shape {
			at = at*size + a.Elems[0].IntAt(i*len(shape)+dim)
		}
		copy(t.Bytes(int(at)), values.Bytes(i))
	}
	return t, true
}

func ofNumber(a *store.Attr) (Tensor, bool) {
	if !IsElem(a.Type) {
		return Tensor{}, false
	}
	t := New(a.Type, nil)
	if a.Big == nil && a.Type.BitWidth() <= 64 {
		t.WriteInts(0, []int64{a.Int})
	} else {
		t.SetBigInt(0, a.BigValue())
	}
	return t, true
}

// Attr returns the value as an attribute of the type typ, which has its shape and element type: a number if that is
// a scalar type, and otherwise dense elements. If one of the sources that it was computed from is a dense_resource,
// so is the result, unless it is a splat of several elements.
func (t Tensor) Attr(typ *store.Type, sources ...*store.Attr) *store.Attr {
	ctx, isResource := typ.Context(), false
	for _, source := range sources {
		if source.IsKind(store.DenseResourceAttr) {
			ctx.Supersede(source)
			isResource = true
		}
	}
	switch {
	case !typ.IsShaped():
		return t.Element(0)
	case isResource && int64(t.Stored()) == t.Len():
		return ctx.DenseResource(typ, store.RawData(t.Data))
	}
	return ctx.Dense(typ, store.RawData(t.Data))
}

// Element returns element i as an attribute. A complex number is an array of its two parts.
func (t Tensor) Element(i int) *store.Attr {
	return builtin.Element(&store.Attr{Kind: store.DenseArrayAttr, Value: t.Elem, Data: store.RawData(t.Bytes(i))}, 0)
}

// Len returns the number of elements.
func (t Tensor) Len() int64 { return Count(t.Shape) }

// Stored returns the number of elements in Data.
func (t Tensor) Stored() int { return len(t.Data) / t.Elem.StorageSize() }

// IsSplat reports whether one stored element stands for them all, as it does in a scalar.
func (t Tensor) IsSplat() bool { return len(t.Data) == t.Elem.StorageSize() }

// Bytes returns the part of Data that holds element i.
func (t Tensor) Bytes(i int) []byte {
	if t.IsSplat() {
		return t.Data
	}
	size := t.Elem.StorageSize()
	return t.Data[i*size:][:size]
}

// Expanded returns the same value with every element stored.
func (t Tensor) Expanded() Tensor {
	if t.IsSplat() && t.Len() != 1 {
		t.Data = slices.Repeat(t.Data, int(t.Len()))
	}
	return t
}

// Parts returns the stored elements as a list, with two entries for each complex number. It shares the data.
func (t Tensor) Parts() Tensor {
	if t.Elem.Kind == store.ComplexType {
		t.Elem = t.Elem.Elem
	}
	t.Shape = []int64{int64(t.Stored())}
	return t
}
