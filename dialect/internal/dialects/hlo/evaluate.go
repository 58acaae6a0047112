package hlo

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Binary computes an elementwise op from the two operands of its call.
type Binary = func(*eval.Call) eval.Value

// Binaries returns the ops that StableHLO has, and that CHLO has with broadcasting.
// Neither dialect has undefined behaviour in them: a bad element leaves the others as they are.
func Binaries() map[string]Binary {
	return map[string]Binary{
		"add": add, "subtract": common.Applying(eval.Sub), "multiply": common.Applying(eval.Mul),
		"divide": common.Applying(eval.Div.Failing(eval.Poison)), "remainder": common.Applying(eval.Rem.Failing(eval.Poison)),
		"power": common.Applying(eval.Pow), "atan2": common.Applying(eval.Atan2),
		"and": common.Applying(eval.And), "or": common.Applying(eval.Or), "xor": common.Applying(eval.Xor),
		"shift_left":             common.ApplyingAs(packed.Unsigned, eval.ShiftLeft),
		"shift_right_logical":    common.ApplyingAs(packed.Unsigned, eval.ShiftRight),
		"shift_right_arithmetic": common.ApplyingAs(packed.Signed, eval.ShiftRight),
		"maximum":                func(c *eval.Call) eval.Value { return Max(c, c.Args[0], c.Args[1]) },
		"minimum":                func(c *eval.Call) eval.Value { return Min(c, c.Args[0], c.Args[1]) },
		"complex":                func(c *eval.Call) eval.Value { return c.Complex(c.Args[0], c.Args[1]) },
		"compare":                compare,
	}
}

func add(c *eval.Call) eval.Value {
	if c.Args[0].Elem == c.Store().I1 {
		return c.Apply(eval.Or, c.Args...)
	}
	return c.Apply(eval.Add, c.Args...)
}

// Max returns the greater of each pair of numbers, which may be complex.
func Max(c *eval.Call, x, y eval.Value) eval.Value { return extreme(c, eval.Max, eval.Greater, x, y) }

// Min returns the lesser of each pair of numbers, which may be complex.
func Min(c *eval.Call, x, y eval.Value) eval.Value { return extreme(c, eval.Min, eval.Less, x, y) }

func extreme(c *eval.Call, f eval.Function, wins eval.Orders, x, y eval.Value) eval.Value {
	if x.Elem.Kind == store.FloatType {
		return c.Apply(f, x, y)
	}
	result := c.Select(c.Compare(x, wins, y), x, y)
	if x.Elem.Kind != store.ComplexType {
		return result
	}
	return c.Mark(result, c.Apply(eval.And, c.Compare(x, eval.Equal|eval.Unordered, y), c.Differ(x, y)), eval.Unspecified)
}

func compare(c *eval.Call) eval.Value {
	orders, ok := map[string]eval.Orders{
		"EQ": eval.Equal, "NE": eval.Unequal, "GE": eval.Greater | eval.Equal, "GT": eval.Greater, "LE": eval.Less | eval.Equal, "LT": eval.Less,
	}[common.EnumText(c.Attr("comparison_direction"))]
	c.Support(ok)
	x, y := c.Args[0], c.Args[1]
	switch ordering := common.EnumText(c.Attr("compare_type")); {
	case ordering == "TOTALORDER":
		return c.Compare(c.TotalOrder(x), orders, c.TotalOrder(y))
	case x.Elem.IsIntOrIndex() && x.Elem.Width > 1:
		c.Support(ordering != "SIGNED" && ordering != "UNSIGNED" || packed.SignOf(x.Elem) == (ordering == "SIGNED"))
	}
	return c.Compare(x, orders, y)
}

// DotDims says which dimensions of two operands are batched, and which are contracted.
type DotDims struct{ LHSBatch, RHSBatch, LHSContract, RHSContract []int64 }

// DotDimsOf reads the first four parameters of an attribute.
func DotDimsOf(a *store.Attr) DotDims {
	return DotDims{a.Elems[0].IntValues(), a.Elems[1].IntValues(), a.Elems[2].IntValues(), a.Elems[3].IntValues()}
}

// Dot returns sums of products. Its dimensions are the batched ones, and then the others of each operand that are not contracted.
func Dot(c *eval.Call, lhs, rhs eval.Value, dims DotDims) eval.Value {
	lhsFree, rhsFree := c.Others(len(lhs.Shape), dims.LHSBatch, dims.LHSContract), c.Others(len(rhs.Shape), dims.RHSBatch, dims.RHSContract)
	batch := eval.Pick(lhs.Shape, dims.LHSBatch)
	c.Require(slices.Equal(batch, eval.Pick(rhs.Shape, dims.RHSBatch)))
	c.Require(slices.Equal(eval.Pick(lhs.Shape, dims.LHSContract), eval.Pick(rhs.Shape, dims.RHSContract)))
	product := c.MatMul(Grouped(c, lhs, dims.LHSBatch, lhsFree, dims.LHSContract), Grouped(c, rhs, dims.RHSBatch, rhsFree, dims.RHSContract), c.Elem())
	return c.Reshape(product, slices.Concat(batch, eval.Pick(lhs.Shape, lhsFree), eval.Pick(rhs.Shape, rhsFree))...)
}

// Grouped returns v with each list of its dimensions merged into one.
func Grouped(c *eval.Call, v eval.Value, groups ...[]int64) eval.Value {
	transposed := c.Transpose(v, groups...)
	shape := make([]int64, len(groups))
	for i, group := range groups {
		shape[i] = packed.Count(eval.Pick(v.Shape, group))
	}
	return c.Reshape(transposed, shape...)
}

// Range returns the dimensions from one up to another.
func Range(from, to int) (dims []int64) {
	for dim := from; dim < to; dim++ {
		dims = append(dims, int64(dim))
	}
	return dims
}
