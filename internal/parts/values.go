package parts

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// DynamicSize is how a "?" in a shape is given as a part.
const DynamicSize = -1

// longestList is far above the length of any real parameter, and keeps a splat from being written out.
const longestList = 1 << 20

// ErrTooLarge is the error for a part that is past that cap.
var ErrTooLarge = fmt.Errorf("a parameter may have at most %d elements", longestList)

// Ints returns an array of i64.
func Ints(ctx *store.Context, values []int64) *store.Attr {
	return ctx.Array(mapped.Slice(values, func(value int64) *store.Attr { return ctx.Int(ctx.I64, value) })...)
}

// SizesAttr returns a shape as an array of i64, with DynamicSize for a size that is not known.
func SizesAttr(ctx *store.Context, shape []int64) *store.Attr {
	return Ints(ctx, mapped.Slice(shape, func(size int64) int64 { return max(size, DynamicSize) }))
}

func typesAttr(ctx *store.Context, types []*store.Type) *store.Attr {
	return ctx.Array(mapped.Slice(types, ctx.TypeAttr)...)
}

// A decoder turns parts into Go values. It keeps the first fault, and gives harmless values after one.
type decoder struct {
	ctx *store.Context
	err error
}

func (d *decoder) expected(what string, found *store.Attr) {
	if d.err == nil {
		d.err = fmt.Errorf("expected %s, but found %s", what, found.Brief())
	}
}

func (d *decoder) kind(a *store.Attr, kind store.AttrKind, what string) *store.Attr {
	if !a.IsKind(kind) {
		d.expected(what, a)
		return &store.Attr{Value: d.ctx.None}
	}
	return a
}

func (d *decoder) present(a *store.Attr) *store.Attr {
	if a == nil {
		d.expected("an attribute", a)
		return d.ctx.Unit
	}
	return a
}

func (d *decoder) integer(a *store.Attr) int64 {
	if a != nil && a.Big != nil {
		d.expected("an integer that fits in 64 bits", a)
	}
	return d.kind(a, store.IntegerAttr, "an integer").Int
}

func (d *decoder) boolean(a *store.Attr) bool {
	if !a.IsIntOf(d.ctx.I1) {
		d.expected("true or false", a)
	}
	return a == d.ctx.True
}

func (d *decoder) text(a *store.Attr) string { return d.kind(a, store.StringAttr, "a string").Text }

func (d *decoder) typ(a *store.Attr) *store.Type { return d.kind(a, store.TypeAttr, "a type").Value }

func (d *decoder) size(a *store.Attr) int64 {
	size := d.integer(a)
	if size == DynamicSize {
		return store.Dynamic
	}
	if size < 0 {
		d.expected("a size, or -1 for a dynamic one", a)
	}
	return size
}

// list decodes each element of an array, a dense array or dense elements.
func list[T any](d *decoder, a *store.Attr, decode func(*store.Attr) T) []T {
	a = cmp.Or(a.AsDense(), a)
	if !a.IsKind(store.ArrayAttr) && !a.IsKind(store.DenseArrayAttr) && !a.IsKind(store.DenseAttr) {
		d.expected("a list", a)
		return nil
	}
	if a.Len() > longestList {
		d.err = ErrTooLarge
		return nil
	}
	decoded := make([]T, a.Len())
	for i := range decoded {
		decoded[i] = decode(builtin.Element(a, i))
	}
	return decoded
}
