package eval

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// NumRegions returns the number of regions.
func (c *Call) NumRegions() int { return len(c.node.regions) }

// Region runs region i, and returns the operands of its terminator. An empty region gives none.
func (c *Call) Region(i int, args ...Value) []Value {
	b := c.node.regions[i]
	if b == nil {
		return nil
	}
	c.store(b.args, args)
	return c.block(b)
}

// Repeat accounts for a loop with so many turns, so that one which is too long is refused at once.
func (c *Call) Repeat(turns int64) { c.Afford(turns <= c.Steps/stepsPerOp) }

// ArgElem returns the element type of an argument of region i.
func (c *Call) ArgElem(i, arg int) *store.Type {
	b := c.node.regions[i]
	c.Support(b != nil && arg < len(b.args) && IsNumeric(c.program.Types[b.args[arg]]))
	return c.program.Types[b.args[arg]].ElemOrSelf()
}

// UsesArg reports whether region i uses one of its arguments.
func (c *Call) UsesArg(i, arg int) bool {
	c.ArgElem(i, arg)
	return c.program.isUsed[c.node.regions[i].args[arg]]
}

// Each runs region i, which takes scalars and gives so many, on each place of the arguments. Those are of the shape, or scalars.
func (c *Call) Each(i, results int, shape []int64, args ...Value) []Value {
	b := c.node.regions[i]
	c.Support(b != nil && len(b.results) == results && c.areScalars(b.args) && c.areScalars(b.results))
	for _, arg := range args {
		c.Require(len(arg.Shape) == 0 || slices.Equal(arg.Shape, shape))
	}
	if !b.isElementwise() || slices.ContainsFunc(b.nodes, func(n *node) bool { return !c.areScalars(n.results) }) {
		return c.oneByOne(i, shape, args)
	}
	c.ignoresShapes = true
	values := c.Region(i, args...)
	c.ignoresShapes = false
	return mapped.Slice(values, func(v Value) Value { return c.Fill(v, shape) })
}

func (c *Call) areScalars(slots []slot) bool {
	return !slices.ContainsFunc(slots, func(s slot) bool { return !IsNumeric(c.program.Types[s]) || len(c.program.Types[s].Shape) > 0 })
}

func (c *Call) oneByOne(i int, shape []int64, args []Value) []Value {
	canvases := mapped.Slice(c.node.regions[i].results, func(s slot) *Canvas {
		return c.Canvas(c.Undefined(c.program.Types[s].ElemOrSelf(), shape))
	})
	count := Whole(shape).Len()
	c.Repeat(count)
	for at := range count {
		elements := mapped.Slice(args, func(arg Value) Value { return c.At(arg, min(at, arg.Len()-1)) })
		for j, result := range c.Region(i, elements...) {
			canvases[j].Write(View{Offset: at}, result)
		}
	}
	return mapped.Slice(canvases, (*Canvas).Value)
}

// IsAssociative reports whether region i is one op that may combine elements in any order, if rounding is set aside.
func (c *Call) IsAssociative(i int) bool {
	b := c.node.regions[i]
	if b == nil || len(b.nodes) != 1 || len(b.args) != 2 || !slices.Equal(b.results, b.nodes[0].results) {
		return false
	}
	_, name, _ := strings.Cut(b.nodes[0].name.Text, ".")
	return slices.Equal(slices.Sorted(slices.Values(b.nodes[0].operands)), b.args) &&
		slices.Contains([]string{"add", "multiply", "maximum", "minimum", "and", "or", "xor"}, name)
}

// Reduce combines the initial scalars, with region 0, with each row of the inputs in turn. A row is all but their first dimension.
func (c *Call) Reduce(inputs, initial []Value) []Value {
	// Adding in pairs keeps a long sum accurate, and takes few passes.
	const longest = 32
	if inputs[0].Shape[0] > longest && len(inputs) == 1 && c.IsAssociative(0) {
		return c.Reduce([]Value{c.reduceInPairs(inputs[0])}, initial)
	}
	return c.Accumulate(initial, inputs[0].Shape[1:], inputs[0].Shape[0], func(i int64) []Value {
		return mapped.Slice(inputs, func(v Value) Value { return c.Row(v, i) })
	})
}

// Accumulate combines the initial scalars, with region 0, with each of count lists of values in turn. Those have the shape.
func (c *Call) Accumulate(initial []Value, shape []int64, count int64, next func(i int64) []Value) []Value {
	totals := mapped.Slice(initial, func(v Value) Value { return c.Fill(v, shape) })
	c.Repeat(count)
	for i := range count {
		totals = c.Each(0, len(totals), shape, slices.Concat(totals, next(i))...)
	}
	return totals
}

// reduceInPairs returns a few rows that have the same total.
func (c *Call) reduceInPairs(v Value) Value {
	var leftOver []Value
	for v.Shape[0] > 1 {
		half := v.Shape[0] / 2
		if v.Shape[0]%2 == 1 {
			leftOver = append(leftOver, c.SliceDim(v, 0, 2*half, 1))
		}
		front := c.SliceDim(v, 0, 0, half)
		v = c.Each(0, 1, front.Shape, front, c.SliceDim(v, 0, half, half))[0]
	}
	for _, row := range leftOver {
		v = c.Each(0, 1, v.Shape, v, row)[0]
	}
	return v
}
