package builtin

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file makes elements from raw data, and checks it.

// wholeElements checks that data has all the elements of t, or one for them all, and clears the bits that they do not fill.
func wholeElements(data *store.Data, t *store.Type) (*store.Data, error) {
	found, size, count := int64(data.Len()), int64(t.Elem.StorageSize()), t.NumElements()
	if found != size && (size == 0 || found%size != 0 || found/size != count) {
		return nil, fmt.Errorf("expected %d bytes for each of the %d elements of '%s', or for just one, but found %d bytes", size, count, t.Brief(), found)
	}
	return withoutSpareBits(data, codecFor(t.Elem)), nil
}

// withoutSpareBits copies the data only if it has to change.
func withoutSpareBits(data *store.Data, codec scalarCodec) *store.Data {
	if codec.width%8 == 0 {
		return data
	}
	var masked []byte
	bytes, mask := data.Bytes(), byte(1<<(codec.width%8)-1)
	for i := codec.size - 1; i < len(bytes); i += codec.size {
		if bytes[i] > mask {
			if masked == nil {
				masked = []byte(bytes)
			}
			masked[i] &= mask
		}
	}
	if masked == nil {
		return store.SharedData(bytes)
	}
	return store.RawData(masked)
}

// DenseOfBytes returns dense elements from their bytes in a binary file, which it shares where it can.
func DenseOfBytes(t *store.Type, bytes string) (*store.Attr, error) {
	if err := checkElementsType(t); err != nil {
		return nil, err
	}
	if !isNumeric(t.Elem) {
		return nil, fmt.Errorf("expected a type of numbers for dense data, but found '%s'", t.Brief())
	}
	data, err := wholeElements(store.SharedData(bytes), t)
	if count := t.NumElements(); isBitPacked(t) && (count <= 1 || int64(len(bytes)) != count) {
		data, err = unpackBits(bytes, count)
	}
	if err != nil {
		return nil, err
	}
	return t.Context().Dense(t, data), nil
}

// BytesOfDense is the reverse of DenseOfBytes.
func BytesOfDense(a *store.Attr) string {
	switch {
	case !isBitPacked(a.Type):
		return a.Data.Bytes()
	case a.Splat && a.IntAt(0) != 0:
		return "\xFF"
	}
	return packBits(a.Data.Bytes()).Bytes()
}

// DenseArrayOfBytes is like DenseOfBytes, for array<elem: ...>.
func DenseArrayOfBytes(elem *store.Type, bytes string) (*store.Attr, error) {
	if err := checkArrayElement(elem); err != nil {
		return nil, err
	}
	if len(bytes)%elem.StorageSize() != 0 {
		return nil, fmt.Errorf("%d bytes are no whole number of '%s'", len(bytes), elem)
	}
	data := withoutSpareBits(store.SharedData(bytes), codecFor(elem))
	return elem.Context().Attr(&store.Attr{Kind: store.DenseArrayAttr, Value: elem, Data: data}), nil
}

func checkSparseShapes(t *store.Type, indices, values []int64) error {
	rank := int64(len(t.Shape))
	isTable := len(indices) == 2 && indices[1] == rank || len(indices) == 1 && rank == 1
	if !isTable || !slices.Equal(values, indices[:1]) {
		return fmt.Errorf("expected %d indices for each value, but found indices in the shape %v and values in the shape %v", rank, indices, values)
	}
	return nil
}

// Sparse returns sparse elements of the shaped type t.
func Sparse(t *store.Type, indices, values *store.Attr) (*store.Attr, error) {
	if err := checkElementsType(t); err != nil {
		return nil, err
	}
	isDense := values.Kind == store.DenseAttr || values.Kind == store.DenseStringsAttr
	if indices.Kind != store.DenseAttr || indices.Type.Elem != t.Context().I64 || !isDense || values.Type.Elem != t.Elem {
		return nil, fmt.Errorf("expected dense indices and values for the type '%s'", t.Brief())
	}
	if err := checkSparseShapes(t, indices.Type.Shape, values.Type.Shape); err != nil {
		return nil, err
	}
	count := indices.Len()
	if indices.Splat {
		count = min(count, len(t.Shape))
	}
	for i := range count {
		if index, size := indices.IntAt(i), t.Shape[i%len(t.Shape)]; index < 0 || index >= size {
			return nil, fmt.Errorf("expected an index below %d for the type '%s', but found %d", size, t, index)
		}
	}
	return t.Context().Attr(&store.Attr{Kind: store.SparseAttr, Type: t, Elems: []*store.Attr{indices, values}}), nil
}
