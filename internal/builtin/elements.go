package builtin

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Element returns element i of an array, a dense array or dense elements, which must be below a.Len().
// A complex number is an array of its two parts.
func Element(a *store.Attr, i int) *store.Attr {
	if a.Splat {
		i = 0
	}
	if a.Data == nil {
		return a.Elems[i]
	}
	codec := codecFor(a.ElemType())
	scalar := func(i int) *store.Attr { return codec.attr(a.Data.Slice(i*codec.size, (i+1)*codec.size)) }
	if a.ElemType().Kind == store.ComplexType {
		return a.ElemType().Context().Array(scalar(2*i), scalar(2*i+1))
	}
	return scalar(i)
}

// Dense returns dense elements of the shaped type t. elems holds each of them as Element gives it, or one for them all.
func Dense(t *store.Type, elems []*store.Attr) (*store.Attr, error) {
	if err := checkElementsType(t); err != nil {
		return nil, err
	}
	if len(elems) != 1 && int64(len(elems)) != t.NumElements() {
		return nil, fmt.Errorf("expected one element or %d for the type '%s', but found %d", t.NumElements(), t, len(elems))
	}
	if isNumeric(t.Elem) {
		data, err := packElements(t.Elem, elems)
		if err != nil {
			return nil, err
		}
		return t.Context().Dense(t, data), nil
	}
	texts := make([]*store.Attr, len(elems))
	for i, elem := range elems {
		if !elem.IsKind(store.StringAttr) {
			return nil, fmt.Errorf("expected a string as an element of '%s', but found '%s'", t, elem)
		}
		texts[i] = t.Context().String(elem.Text)
	}
	return denseStrings(t, texts), nil
}

// DenseArray returns array<elem: elems>.
func DenseArray(elem *store.Type, elems []*store.Attr) (*store.Attr, error) {
	if err := checkArrayElement(elem); err != nil {
		return nil, err
	}
	data, err := packElements(elem, elems)
	if err != nil {
		return nil, err
	}
	return elem.Context().Attr(&store.Attr{Kind: store.DenseArrayAttr, Value: elem, Data: data}), nil
}

func packElements(elem *store.Type, elems []*store.Attr) (*store.Data, error) {
	codec := codecFor(elem)
	data := make([]byte, 0, elem.StorageSize()*len(elems)+16)
	for i, a := range elems {
		parts := elems[i : i+1]
		if elem.Kind == store.ComplexType {
			if !a.IsKind(store.ArrayAttr) || len(a.Elems) != 2 {
				return nil, fmt.Errorf("expected an array of two parts for an element of the type '%s', but found '%s'", elem, a)
			}
			parts = a.Elems
		}
		for _, part := range parts {
			if isNumber := part.IsKind(store.IntegerAttr) || part.IsKind(store.FloatAttr); !isNumber || part.Type != codec.t {
				return nil, fmt.Errorf("expected a number of the type '%s', but found '%s'", codec.t, part)
			}
			data = codec.appendAttr(data, part)
		}
	}
	return store.RawData(data), nil
}

func denseStrings(t *store.Type, texts []*store.Attr) *store.Attr {
	splat := len(texts) > 0 && slices.Equal(texts[1:], texts[:len(texts)-1])
	if splat {
		texts = texts[:1]
	}
	return t.Context().Attr(&store.Attr{Kind: store.DenseStringsAttr, Type: t, Elems: texts, Splat: splat})
}
