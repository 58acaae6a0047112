package common

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An IndexList is a list such as [%i, 4, [8]], whose entries are values or integers, and perhaps scalable.
type IndexList struct {
	Operands []syntax.Operand
	// Static is an array<i64> with store.Dynamic in the place of each operand.
	Static *store.Attr

	scalable []int // positions
	at       int
}

// ReadIndexList reads a list between two brackets such as "[]". A value may have a ": type".
func ReadIndexList(r *syntax.Reader, brackets string) IndexList {
	list := IndexList{at: r.Pos()}
	static := make([]int64, 0, 8)
	r.Delimited(brackets, func() {
		scalable := r.AcceptByte('[')
		switch {
		case r.AtOperand():
			operand := r.Operand()
			if r.AcceptByte(':') {
				operand.Type = r.Type()
			}
			list.Operands, static = append(list.Operands, operand), append(static, store.Dynamic)
		case r.AtNumber():
			static = append(static, r.Int())
		default:
			r.Expected("a value or an integer")
		}
		if scalable {
			r.Expect("]")
			list.scalable = append(list.scalable, len(static)-1)
		}
	})
	list.Static = r.Ctx.IntArray(r.Ctx.I64, static...)
	return list
}

// RequireFixed fails if an entry is scalable or has a type, for an op that has no place to keep that.
func (l IndexList) RequireFixed(r *syntax.Reader) {
	if len(l.scalable) > 0 || len(l.Types()) > 0 {
		r.FailAtf(l.at, "expected a list of plain values and integers, with no types or inner brackets")
	}
}

// ScalableFlags returns an array<i1> that tells which entries were in brackets of their own.
func (l IndexList) ScalableFlags(ctx *store.Context) *store.Attr {
	flags := make([]int64, l.Static.Len())
	for _, position := range l.scalable {
		flags[position] = 1
	}
	return ctx.IntArray(ctx.I1, flags...)
}

// Types returns the types that were written after the values.
func (l IndexList) Types() []*store.Type {
	var types []*store.Type
	for _, operand := range l.Operands {
		if operand.Type != nil {
			types = append(types, operand.Type)
		}
	}
	return types
}

// An IndexListStyle says how to write an IndexList.
type IndexListStyle struct {
	Brackets string
	Scalable *store.Attr // an array<i1>, or nil
	Typed    bool
}

// Write writes the integers of static, with the next of the values in the place of each store.Dynamic.
func (style IndexListStyle) Write(w *syntax.Writer, values store.Range, static *store.Attr) {
	w.Byte(style.Brackets[0])
	next := 0
	w.List(static.Len(), func(i int) {
		scalable := i < style.Scalable.Len() && style.Scalable.IntAt(i) != 0
		if scalable {
			w.Byte('[')
		}
		if entry := static.IntAt(i); entry != store.Dynamic || next == values.Len() {
			w.Int(entry)
		} else {
			w.Value(values.At(next))
			if style.Typed {
				w.ColonType(values.At(next).Type())
			}
			next++
		}
		if scalable {
			w.Byte(']')
		}
	})
	w.Byte(style.Brackets[1])
}

// WriteIndexList writes a list with no scalable entries and no types.
func WriteIndexList(w *syntax.Writer, brackets string, values store.Range, static *store.Attr) {
	IndexListStyle{Brackets: brackets}.Write(w, values, static)
}

// CheckIndexList checks that there is one value for each dynamic entry of static. what is plural, as in "offsets".
func CheckIndexList(what string, values store.Range, static *store.Attr) error {
	dynamic := 0
	for i := range static.Len() {
		if static.IntAt(i) == store.Dynamic {
			dynamic++
		}
	}
	if dynamic != values.Len() {
		return fmt.Errorf("expected %d values for the dynamic %s, but found %d", dynamic, what, values.Len())
	}
	return nil
}

// Ints returns the integers of an array or a dense array, and none for nil.
func Ints(a *store.Attr) []int64 { return AppendInts(nil, a) }

// AppendInts is like Ints, for a caller with a buffer of its own.
func AppendInts(values []int64, a *store.Attr) []int64 {
	values = slices.Grow(values, a.Len())
	for i := range a.Len() {
		values = append(values, a.IntAt(i))
	}
	return values
}

// IntList returns an array attribute of integers of type t, such as [1, 2].
func IntList(t *store.Type, values ...int64) *store.Attr {
	elems := make([]*store.Attr, len(values))
	for i, value := range values {
		elems[i] = t.Context().Int(t, value)
	}
	return t.Context().Array(elems...)
}

// Segment returns part i of values that are split by an array of sizes, as a variadic of variadics is.
func Segment(values store.Range, sizes *store.Attr, i int) store.Range {
	if !sizes.IsKind(store.DenseArrayAttr) || i >= sizes.Len() {
		return values.Slice(0, 0)
	}
	from := int(sizes.SumBefore(i))
	return values.Slice(from, from+int(sizes.IntAt(i)))
}

// DenseVector returns values of type t that have just been read, at least one, as dense elements of a vector.
func DenseVector(r *syntax.Reader, t *store.Type, values []*store.Attr) *store.Attr {
	dense, err := builtin.Dense(r.Ctx.Shaped(store.VectorType, []int64{int64(len(values))}, t), values)
	if err != nil {
		r.Failf("%v", err)
	}
	return dense
}
