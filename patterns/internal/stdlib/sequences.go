package stdlib

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (l library) addSequences() {
	l.query("size", attrSize, anAttr, anAttr)
	l.query("slice", attrSlice, anAttr, anAttr, anAttr, anAttr)
	l.query("concat", attrConcat, anAttr, anAttr, anAttr)
	l.query("gather", attrGather, anAttr, anAttr, anAttr)
	l.query(pattern.Index, attrIndex, anAttr, anAttr, anAttr)
	addRange(l, aValueRange, aValue, func(h *native.Handle) (*[]store.Value, *store.Value) { return &h.Values, &h.Value })
	addRange(l, aTypeRange, aType, func(h *native.Handle) (*[]*store.Type, **store.Type) { return &h.Types, &h.Type })
	addRange(l, anOpRange, anOp, func(h *native.Handle) (*[]store.Op, *store.Op) { return &h.Ops, &h.Op })
	l.query("size", func(c *native.Call) bool { return returnCount(c, c.Region(0).NumBlocks()) }, anAttr, aRegion)
	l.query(pattern.Index, blockIndex, aBlock, aRegion, anAttr)

	l.condition("contains", contains, anAttr, anAttr)
	l.query("indexOf", func(c *native.Call) bool {
		i := search(c)
		return i >= 0 && returnCount(c, i)
	}, anAttr, anAttr, anAttr)
	l.query("iota", countUpTo, anAttr, anAttr)
	l.query("splatValue", splatValue, anAttr, anAttr)
}

// addRange adds the sequence natives for one kind of range. fields picks its list and its element out of a handle.
func addRange[T store.Value | *store.Type | store.Op](l library, kind, element pattern.Kind, fields func(*native.Handle) (*[]T, *T)) {
	argument := func(c *native.Call, i int) []T {
		list, _ := fields(c.Arg(i))
		return *list
	}
	extend := func(c *native.Call, items ...T) bool {
		list, _ := fields(c.Result(0))
		*list = append(*list, items...)
		return fitsInMemory(c, len(*list))
	}
	l.query("size", func(c *native.Call) bool { return returnCount(c, len(argument(c, 0))) }, anAttr, kind)
	l.query("slice", func(c *native.Call) bool {
		from, to, ok := boundsOf(c, len(argument(c, 0)))
		return ok && extend(c, argument(c, 0)[from:to]...)
	}, kind, kind, anAttr, anAttr)
	l.query("indexOf", func(c *native.Call) bool {
		_, sought := fields(c.Arg(1))
		i := slices.Index(argument(c, 0), *sought)
		return i >= 0 && returnCount(c, i) || c.Failf("it is not in the range")
	}, anAttr, kind, element)
	l.query("concat", func(c *native.Call) bool { return extend(c, argument(c, 0)...) && extend(c, argument(c, 1)...) }, kind, kind, kind)
	l.query("gather", func(c *native.Call) bool {
		gathered, ok := gather(c, argument(c, 0))
		return ok && extend(c, gathered...)
	}, kind, kind, anAttr)
	l.query(pattern.Index, func(c *native.Call) bool {
		i, ok := positionOf(c, c.Attr(1), len(argument(c, 0)))
		if _, result := fields(c.Result(0)); ok {
			*result = argument(c, 0)[i]
		}
		return ok
	}, element, kind, anAttr)
}

// boundsOf reads arguments 1 and 2 as a stretch of n things.
func boundsOf(c *native.Call, n int) (from, to int, ok bool) {
	var bounds [2]int64
	for i := range bounds {
		bounds[i], ok = intOf(c, c.Attr(1+i))
		if !ok {
			return 0, 0, false
		}
		if bounds[i] < 0 {
			bounds[i] += int64(n)
		}
	}
	if bounds[0] < 0 || bounds[0] > bounds[1] || bounds[1] > int64(n) {
		return 0, 0, c.Failf("there is no stretch from %d to %d among %s", c.Attr(1).Int, c.Attr(2).Int, phrase.Count(n, "element"))
	}
	return int(bounds[0]), int(bounds[1]), true
}

// gather picks the items at the positions in argument 1.
func gather[T any](c *native.Call, items []T) ([]T, bool) {
	positions, ok := elementsOf(c, c.Attr(1))
	gathered := make([]T, len(positions))
	for i, position := range positions {
		at, found := positionOf(c, position, len(items))
		if !found {
			return nil, false
		}
		gathered[i] = items[at]
	}
	return gathered, ok
}

func blockIndex(c *native.Call) bool {
	i, ok := positionOf(c, c.Attr(1), c.Region(0).NumBlocks())
	block := c.Region(0).Entry()
	for ; ok && i > 0; i-- {
		block = block.Next()
	}
	return ok && c.ReturnBlock(block)
}

// sequenceOf returns a if it is a sequence, and for a dense_resource the dense elements that it stands for.
func sequenceOf(c *native.Call, a *store.Attr) (*store.Attr, bool) {
	switch a.Kind {
	case store.ArrayAttr, store.DenseArrayAttr, store.DenseAttr, store.DenseStringsAttr:
		return a, true
	case store.DenseResourceAttr:
		dense := a.AsDense()
		return dense, dense != nil || hasNoData(c)
	case store.SparseAttr:
		return nil, c.Undecidedf(store.Op{}, "sparse elements cannot be read as a sequence")
	}
	return nil, wanted(c, "an array, a dense array or dense elements", a)
}

func hasNoData(c *native.Call) bool {
	return c.Undecidedf(store.Op{}, "the file has no data for a dense_resource, so its elements are not known")
}

// elementsOf returns the elements of a sequence. The slice must not be changed.
func elementsOf(c *native.Call, a *store.Attr) ([]*store.Attr, bool) {
	if a.Kind == store.ArrayAttr {
		return a.Elems, true
	}
	a, ok := sequenceOf(c, a)
	if !ok || !fitsInMemory(c, a.Len()) {
		return nil, false
	}
	elems := make([]*store.Attr, a.Len())
	for i := range elems {
		elems[i] = builtin.Element(a, i)
	}
	return elems, true
}

// listOf is like elementsOf, and takes only what returnLike can build again.
func listOf(c *native.Call, a *store.Attr) ([]*store.Attr, bool) {
	if a.Kind != store.ArrayAttr && a.Kind != store.DenseArrayAttr {
		return nil, wanted(c, "an array or a dense array", a)
	}
	return elementsOf(c, a)
}

// returnLike returns an array, or a dense array if the model is one.
func returnLike(c *native.Call, model *store.Attr, elems []*store.Attr) bool {
	if model.Kind == store.ArrayAttr {
		return returnNested(c, c.Context().Array(elems...))
	}
	array, err := builtin.DenseArray(model.Value, elems)
	return c.Check(err) && fitsInMemory(c, len(elems)) && c.ReturnAttr(array)
}

func attrSize(c *native.Call) bool {
	switch a := c.Attr(0); a.Kind {
	case store.StringAttr:
		return returnCount(c, len(a.Text))
	case store.DictAttr:
		return returnCount(c, len(a.Entries))
	default:
		sequence, ok := sequenceOf(c, a)
		return ok && returnCount(c, sequence.Len())
	}
}

func attrSlice(c *native.Call) bool {
	a := c.Attr(0)
	if a.Kind == store.StringAttr {
		from, to, ok := boundsOf(c, len(a.Text))
		return ok && c.ReturnAttr(c.Context().String(a.Text[from:to]))
	}
	elems, ok := listOf(c, a)
	if !ok {
		return false
	}
	from, to, ok := boundsOf(c, len(elems))
	return ok && returnLike(c, a, elems[from:to])
}

func attrConcat(c *native.Call) bool {
	a, b := c.Attr(0), c.Attr(1)
	if a.Kind != b.Kind || a.Value != b.Value {
		return c.Failf("expected two of one sort, but found %s and %s", a, b)
	}
	if a.Kind == store.StringAttr {
		return fitsInMemory(c, len(a.Text)+len(b.Text)) && c.ReturnAttr(c.Context().String(a.Text+b.Text))
	}
	front, ok := listOf(c, a)
	back, alsoOK := listOf(c, b)
	return ok && alsoOK && returnLike(c, a, slices.Concat(front, back))
}

func attrGather(c *native.Call) bool {
	elems, ok := listOf(c, c.Attr(0))
	if ok {
		elems, ok = gather(c, elems)
	}
	return ok && returnLike(c, c.Attr(0), elems)
}

func attrIndex(c *native.Call) bool {
	a := c.Attr(0)
	if a.Kind == store.DictAttr {
		key, ok := textOf(c, 1)
		return ok && (a.Get(key) != nil && c.ReturnAttr(a.Get(key)) || c.Failf("there is no entry %s in %s", c.Attr(1), a))
	}
	a, ok := sequenceOf(c, a)
	if !ok {
		return false
	}
	i, ok := positionOf(c, c.Attr(1), a.Len())
	return ok && c.ReturnAttr(builtin.Element(a, i))
}

func contains(c *native.Call) bool {
	a := c.Attr(0)
	switch a.Kind {
	case store.StringAttr:
		part, ok := textOf(c, 1)
		return ok && strings.Contains(a.Text, part)
	case store.DictAttr:
		key, ok := textOf(c, 1)
		return ok && a.Get(key) != nil
	}
	return search(c) >= 0
}

// search returns the position in argument 0 of the first element that equals argument 1, or fails with -1.
func search(c *native.Call) int {
	sequence, ok := sequenceOf(c, c.Attr(0))
	if !ok {
		return -1
	}
	x, count := c.Attr(1), sequence.Len()
	if sequence.Splat {
		count = min(count, 1)
	}
	isSought := func(i int) bool { return attrsEqual(builtin.Element(sequence, i), x) }
	if numbers, isPacked := packed.Of(sequence); isPacked && isNumber(x) {
		isSought = equalsNumber(numbers, x)
	}
	for i := range count {
		if isSought(i) {
			return i
		}
	}
	c.Failf("there is no element %s in %s", x, sequence)
	return -1
}

// equalsNumber returns attrsEqual for each element, without making an attribute of it.
func equalsNumber(numbers packed.Tensor, x *store.Attr) func(i int) bool {
	number, ok := packed.Of(x)
	switch {
	case !ok || number.Elem != numbers.Elem || !attrsEqual(x, x):
		return func(int) bool { return false }
	case x.Kind == store.FloatAttr && isZero(x) && !numbers.IsWide():
		return func(i int) bool { return numbers.Float(i) == 0 }
	}
	return func(i int) bool { return bytes.Equal(numbers.Bytes(i), number.Data) }
}

func countUpTo(c *native.Call) bool {
	n, ok := intOf(c, c.Attr(0))
	if n < 0 {
		return wanted(c, "a count", c.Attr(0))
	}
	if !ok || !fitsInMemory(c, int(n)) {
		return false
	}
	ctx, elems := c.Context(), make([]*store.Attr, n)
	for i := range elems {
		elems[i] = ctx.Int(ctx.I64, int64(i))
	}
	return c.ReturnAttr(ctx.Array(elems...))
}

func splatValue(c *native.Call) bool {
	switch a := c.Attr(0).AsDense(); {
	case a == nil:
		return hasNoData(c)
	case isNumber(a):
		return c.ReturnAttr(a)
	case a.Splat && a.Len() > 0:
		return c.ReturnAttr(builtin.Element(a, 0))
	default:
		return c.Failf("expected a number, or dense elements that are all the same")
	}
}
