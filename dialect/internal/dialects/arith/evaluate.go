package arith

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

const signed, unsigned = packed.Signed, packed.Unsigned

// Evaluators says what the dialect's ops mean.
func Evaluators() common.Evaluators {
	ints := func(sign packed.Sign, f eval.Function) eval.Evaluator {
		return eval.Elementwise(common.ApplyingAs(sign, f))
	}
	floats := func(f eval.Function) eval.Evaluator { return common.FloatOp(common.Applying(f)) }
	return common.Evaluators{
		"addi": wrapping(eval.Add), "subi": wrapping(eval.Sub), "muli": wrapping(eval.Mul), "shli": wrapping(eval.ShiftLeft),
		"divsi": undoneBy(eval.Mul, signed, eval.Div), "divui": undoneBy(eval.Mul, unsigned, eval.Div),
		"shrsi": undoneBy(eval.ShiftLeft, signed, eval.ShiftRight), "shrui": undoneBy(eval.ShiftLeft, unsigned, eval.ShiftRight),
		"ceildivsi": ints(signed, eval.CeilDiv), "ceildivui": ints(unsigned, eval.CeilDiv), "floordivsi": ints(signed, eval.FloorDiv),
		"remsi": ints(signed, eval.Rem), "remui": ints(unsigned, eval.Rem),
		"maxsi": ints(signed, eval.Max), "maxui": ints(unsigned, eval.Max), "minsi": ints(signed, eval.Min), "minui": ints(unsigned, eval.Min),
		"andi": ints(unsigned, eval.And), "ori": ints(unsigned, eval.Or), "xori": ints(unsigned, eval.Xor),
		"addui_extended": {Run: addExtended, IsElementwise: true},
		"mulsi_extended": mulExtended(signed), "mului_extended": mulExtended(unsigned),

		"addf": floats(eval.Add), "subf": floats(eval.Sub), "mulf": floats(eval.Mul), "divf": floats(eval.Div), "remf": floats(eval.Rem),
		"maximumf": floats(eval.Max), "minimumf": floats(eval.Min), "maxnumf": ignoringNaN(eval.Max), "minnumf": ignoringNaN(eval.Min),
		"negf": common.FloatOp(common.OfOperand((*eval.Call).Neg)),

		"extsi": cast(signed), "index_cast": cast(signed), "sitofp": cast(signed), "fptosi": cast(signed), "extf": cast(signed),
		"extui": cast(unsigned), "index_castui": cast(unsigned), "uitofp": cast(unsigned), "fptoui": cast(unsigned),
		"trunci": eval.Elementwise(truncateInts), "truncf": common.FloatOp(common.OfOperand(truncateFloats)),
		"bitcast": eval.Elementwise(func(c *eval.Call) eval.Value { return c.Bitcast(c.Args[0], c.Elem()) }),
		"scaling_extf": common.FloatOp(func(c *eval.Call) eval.Value {
			return c.Apply(eval.Mul, c.Cast(c.Args[0], c.Elem()), c.Cast(scale(c), c.Elem()))
		}),
		"scaling_truncf": common.FloatOp(func(c *eval.Call) eval.Value {
			return truncateFloats(c, c.Apply(eval.Div, c.Args[0], c.Cast(scale(c), c.Args[0].Elem)))
		}),

		"cmpi": eval.Elementwise(func(c *eval.Call) eval.Value {
			return common.CompareInts(c, c.Attr("predicate").Int, c.Args[0], c.Args[1])
		}),
		"cmpf":   common.FloatOp(compareFloats),
		"select": eval.Elementwise(func(c *eval.Call) eval.Value { return c.Select(c.Args[0], c.Args[1], c.Args[2]) }),
	}
}

// mustNotWrap returns the readings under which the op's overflow flags make poison of a result that wraps.
func mustNotWrap(c *eval.Call) (signs []packed.Sign) {
	flags := c.Attr("overflowFlags")
	for bit, sign := range []packed.Sign{signed, unsigned} {
		if flags != nil && flags.Elems[0].Int>>bit&1 != 0 {
			signs = append(signs, sign)
		}
	}
	return signs
}

func wrapping(f eval.Function) eval.Evaluator {
	return eval.Elementwise(func(c *eval.Call) eval.Value {
		result := c.ApplyAs(unsigned, f, c.Args...)
		for _, sign := range mustNotWrap(c) {
			result = c.AlsoPoison(result, c.ApplyAs(sign, f.WithoutWrap(sign), c.Args...))
		}
		return result
	})
}

// undoneBy is for an op whose `exact` flag makes poison of a result from which inverse does not give back the first operand.
func undoneBy(inverse eval.Function, sign packed.Sign, f eval.Function) eval.Evaluator {
	return eval.Elementwise(func(c *eval.Call) eval.Value {
		result := c.ApplyAs(sign, f, c.Args...)
		if !c.IsSet("isExact") {
			return result
		}
		return c.Mark(result, c.Differ(c.ApplyAs(sign, inverse, result, c.Args[1]), c.Args[0]), eval.Poison)
	})
}

func addExtended(c *eval.Call) []eval.Value {
	sum := c.Apply(eval.Add, c.Args...)
	return []eval.Value{sum, c.CompareAs(unsigned, sum, eval.Less, c.Args[0])}
}

func mulExtended(sign packed.Sign) eval.Evaluator {
	return eval.Evaluator{IsElementwise: true, Run: func(c *eval.Call) []eval.Value {
		return []eval.Value{c.Apply(eval.Mul, c.Args...), c.ApplyAs(sign, eval.MulHigh, c.Args...)}
	}}
}

// ignoringNaN takes the other operand in place of a NaN. Between 0.0 and -0.0 it may take either.
func ignoringNaN(f eval.Function) eval.Evaluator {
	return common.FloatOp(func(c *eval.Call) eval.Value {
		x, y := c.Args[0], c.Args[1]
		result := c.Apply(f, c.Select(c.IsNaN(x), y, x), c.Select(c.IsNaN(y), x, y))
		other := c.Select(c.Differ(result, x), x, y)
		return c.Either(result, c.Select(c.Compare(x, eval.Equal, y), other, result))
	})
}

func cast(sign packed.Sign) eval.Evaluator {
	return common.FloatOp(func(c *eval.Call) eval.Value { return c.Convert(c.Args[0], c.Elem(), sign, sign) })
}

func truncateInts(c *eval.Call) eval.Value {
	x := c.Args[0]
	result := c.Convert(x, c.Elem(), signed, signed)
	for _, sign := range mustNotWrap(c) {
		result = c.Mark(result, c.Differ(c.Convert(result, x.Elem, sign, sign), x), eval.Poison)
	}
	return result
}

// truncateFloats rounds to nearest, and then goes to the neighbour on the other side of x where the op's mode prefers that.
func truncateFloats(c *eval.Call, x eval.Value) eval.Value {
	const toNearestEven, downward, upward, towardZero, toNearestAway = 0, 1, 2, 3, 4
	nearest, mode := c.Cast(x, c.Elem()), c.Attr("roundingmode")
	if mode == nil || mode.Int == toNearestEven {
		return nearest
	}
	wide := c.Store().F64
	if x.IsWide() {
		wide = x.Elem
	}
	x = c.Cast(x, wide)
	isAbove := func(v eval.Value) eval.Value { return c.Compare(c.Cast(v, wide), eval.Greater, x) }
	distance := func(v eval.Value) eval.Value { return c.Abs(c.Apply(eval.Sub, c.Cast(v, wide), x)) }
	sizeIs := func(order eval.Orders, v eval.Value) eval.Value {
		return c.Compare(c.Abs(c.Cast(v, wide)), order, c.Abs(x))
	}
	least, greatest := limits(c)
	other := c.NextAfter(nearest, c.Select(isAbove(nearest), least, greatest))
	isRefused := func(v eval.Value) eval.Value {
		switch mode.Int {
		case downward:
			return isAbove(v)
		case upward:
			return c.Compare(c.Cast(v, wide), eval.Less, x)
		case towardZero:
			return sizeIs(eval.Greater, v)
		}
		c.Support(mode.Int == toNearestAway)
		isTie := c.Apply(eval.And, c.Differ(nearest, other), c.Compare(distance(nearest), eval.Equal, distance(other)))
		return c.Apply(eval.And, isTie, sizeIs(eval.Less, v))
	}
	result := c.Select(isRefused(nearest), other, nearest)
	// A type with no infinity has no neighbour past its limits.
	return c.Mark(result, isRefused(result), eval.Poison)
}

// limits returns the least and the greatest value of the result's float type.
func limits(c *eval.Call) (least, greatest eval.Value) {
	least, greatest = c.New(c.Elem()), c.New(c.Elem())
	format := least.Format()
	if format.HasInfinity() {
		return c.Number(c.Elem(), math.Inf(-1)), c.Number(c.Elem(), math.Inf(1))
	}
	greatest.SetFloatBits(0, format.Largest())
	if format.HasSign() {
		return c.Neg(greatest), greatest
	}
	least.SetFloatBits(0, format.Smallest())
	return least, greatest
}

// scale returns the second operand as an f8E8M0FNU. Lowerings differ in how they round one that is no power of two.
func scale(c *eval.Call) eval.Value {
	given := c.Args[1]
	power := c.Cast(given, c.Store().FloatType("f8E8M0FNU", 8))
	return c.Mark(power, c.Compare(c.Cast(power, given.Elem), eval.Less|eval.Greater, given), eval.Unspecified)
}

func compareFloats(c *eval.Call) eval.Value {
	const lt, eq, gt, un = eval.Less, eval.Equal, eval.Greater, eval.Unordered
	orders := [...]eval.Orders{
		0, eq, gt, gt | eq, lt, lt | eq, lt | gt, lt | eq | gt,
		un | eq, un | gt, un | gt | eq, un | lt, un | lt | eq, un | lt | gt, un, un | lt | eq | gt,
	}
	return c.Compare(c.Args[0], orders[c.Attr("predicate").Int], c.Args[1])
}
