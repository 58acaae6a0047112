package chlo

import (
	"cmp"
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// Evaluators says what the dialect's ops mean.
func Evaluators() common.Evaluators {
	evaluators := common.Evaluators{
		"conj":       eval.Elementwise(common.OfOperand(conjugate)),
		"square":     eval.Elementwise(func(c *eval.Call) eval.Value { return c.Apply(eval.Mul, c.Args[0], c.Args[0]) }),
		"is_inf":     eval.Elementwise(common.OfOperand((*eval.Call).IsInf)),
		"is_neg_inf": infiniteAnd(eval.Less), "is_pos_inf": infiniteAnd(eval.Greater),

		"broadcast_select": broadcasted(func(c *eval.Call) eval.Value { return c.Select(c.Args[0], c.Args[1], c.Args[2]) }),
		"constant_like":    eval.Op(constantLike),
		"ragged_dot":       eval.Op(raggedDot),
		"top_k":            {Run: topK},
		"scan":             {Run: scan},
	}
	for name, f := range map[string]eval.Function{
		"asin": eval.Asin, "acos": eval.Acos, "atan": eval.Atan, "asinh": eval.Asinh, "acosh": eval.Acosh, "atanh": eval.Atanh,
		"sinh": eval.Sinh, "cosh": eval.Cosh, "tan": eval.Tan, "erf": eval.Erf, "erfc": eval.Erfc, "erf_inv": eval.Unary(math.Erfinv, nil),
		"lgamma": eval.Unary(logGamma, nil), "digamma": eval.Unary(digamma, nil), "bessel_i1e": eval.Unary(besselI1e, nil), "mulhi": eval.MulHigh,
		"_asin_acos_kernel": {Complex: func(z, _ complex128) complex128 { return eval.AsinKernel(z) }},
	} {
		evaluators[name] = eval.Elementwise(common.Applying(f))
	}
	for name, run := range map[string]hlo.Binary{
		"next_after": func(c *eval.Call) eval.Value { return c.NextAfter(c.Args[0], c.Args[1]) },
		"polygamma":  common.Applying(eval.Function{Real: polygamma}),
		"zeta":       common.Applying(eval.Function{Real: zeta}),
	} {
		evaluators[name], evaluators["broadcast_"+name] = eval.Elementwise(run), broadcasted(run)
	}
	for name, run := range hlo.Binaries() {
		evaluators["broadcast_"+name] = broadcasted(run)
	}
	return evaluators
}

func conjugate(c *eval.Call, z eval.Value) eval.Value {
	if z.Elem.Kind != store.ComplexType {
		return z
	}
	return c.Complex(c.Real(z), c.Neg(c.Imag(z)))
}

func infiniteAnd(side eval.Orders) eval.Evaluator {
	return eval.Elementwise(func(c *eval.Call) eval.Value {
		return c.Apply(eval.And, c.IsInf(c.Args[0]), c.Compare(c.Args[0], side, c.New(c.Args[0].Elem)))
	})
}

// broadcasted first gives the operands one shape. One of a lower rank goes to the listed dimensions, or else to the last.
func broadcasted(run func(*eval.Call) eval.Value) eval.Evaluator {
	return eval.Op(func(c *eval.Call) eval.Value {
		var shape []int64
		listed := c.List("broadcast_dimensions")
		for _, v := range c.Args {
			joined, ok := broadcast(shape, v.Shape, listed)
			c.Require(ok)
			shape = joined
		}
		for i, v := range c.Args {
			dims := hlo.Range(len(shape)-len(v.Shape), len(shape))
			if len(listed) == len(dims) && len(dims) < len(shape) {
				dims = listed
			}
			c.Args[i] = c.Broadcast(v, shape, dims)
		}
		return run(c)
	})
}

func constantLike(c *eval.Call) eval.Value {
	value, ok := eval.ValueOf(c.Attr("value"), c.Elem())
	c.Support(ok)
	return c.Fill(value, c.Args[0].Shape)
}

func topK(c *eval.Call) []eval.Value {
	x, k := c.Args[0], c.Attr("k").Int
	last := len(x.Shape) - 1
	c.Require(last >= 0 && 0 <= k && k <= x.Shape[last])
	keys, order := sortKeys(c, x), c.Positions(eval.Whole(x.Shape))
	isStable := c.Attr("is_stable") != c.Store().False
	var positions, indices []int64
	for line := range slices.Chunk(order, max(1, int(x.Shape[last]))) {
		first := line[0]
		if !isStable && c.ChoosesOtherwise() {
			slices.Reverse(line)
		}
		slices.SortStableFunc(line, func(a, b int64) int { return cmp.Compare(keys[b], keys[a]) })
		for i, position := range line[:k] {
			isTied := i+1 < len(line) && keys[position] == keys[line[i+1]]
			c.Require(!isTied || isStable || c.IsLenient)
			positions, indices = append(positions, position), append(indices, position-first)
		}
	}
	shape := append(slices.Clone(x.Shape[:last]), k)
	return []eval.Value{c.Take(x, positions, shape...), c.FromInts(c.Store().I32, shape, indices...)}
}

// sortKeys returns integers that are in the order of the elements.
func sortKeys(c *eval.Call, x eval.Value) []int64 {
	if x.Elem.Kind == store.FloatType {
		x = c.TotalOrder(x)
	}
	c.Support(x.Elem.IsIntOrIndex() && !x.IsWide())
	keys := c.Ints(c.Cast(x, c.Store().I64))
	for i := 0; packed.SignOf(x.Elem) == packed.Unsigned && i < len(keys); i++ {
		keys[i] ^= math.MinInt64
	}
	return keys
}

func scan(c *eval.Call) []eval.Value {
	inputs, carried, dim := c.Group("inputs"), c.Group("inits"), []int64{c.Attr("dimension").Int}
	c.Support(len(inputs) > 0 && c.Attr(ods.OperandSegmentSizes) != nil)
	inputs = mapped.Slice(inputs, func(v eval.Value) eval.Value { return c.Transpose(v, dim, c.Others(len(v.Shape), dim)) })
	turns := inputs[0].Shape[0]
	c.Support(turns > 0)
	c.Require(!slices.ContainsFunc(inputs, func(v eval.Value) bool { return v.Shape[0] != turns }))
	c.Repeat(turns)
	rows := make([][]eval.Value, c.NumResults()-len(carried))
	for turn := range turns {
		if c.IsSet("is_reverse") {
			turn = turns - 1 - turn
		}
		results := c.Region(0, append(mapped.Slice(inputs, func(v eval.Value) eval.Value { return c.Row(v, turn) }), carried...)...)
		c.Support(len(results) == c.NumResults())
		for i := range rows {
			rows[i] = append(rows[i], c.Reshape(results[i], append([]int64{1}, results[i].Shape...)...))
		}
		carried = results[len(rows):]
	}
	return append(mapped.Slice(rows, func(parts []eval.Value) eval.Value {
		if c.IsSet("is_reverse") {
			slices.Reverse(parts)
		}
		return c.Place(c.Concat(0, parts...), dim, c.Others(len(parts[0].Shape), dim))
	}), carried...)
}

// raggedDot multiplies group by group. It takes one list of sizes, which add up to that of the ragged dimension.
func raggedDot(c *eval.Call) eval.Value {
	lhs, rhs, numbers := c.Args[0], c.Args[1], c.Attr("ragged_dot_dimension_numbers")
	dims, ragged, grouped := hlo.DotDimsOf(numbers), numbers.Elems[4].IntValues(), numbers.Elems[5].IntValues()
	c.Support(len(ragged) == 1 && len(c.Args[2].Shape) == 1 && len(dims.LHSContract) == len(dims.RHSContract))
	c.Others(len(lhs.Shape), ragged)
	if slices.Contains(dims.LHSBatch, ragged[0]) {
		return hlo.Dot(c, lhs, rhs, dims)
	}
	lhsFree, contracted := c.Others(len(lhs.Shape), dims.LHSBatch, dims.LHSContract), slices.Index(dims.LHSContract, ragged[0])
	var parts []eval.Value
	var start int64
	for group, size := range c.Ints(c.Args[2]) {
		rows := c.SliceDim(lhs, ragged[0], start, size)
		if contracted >= 0 {
			part := hlo.Dot(c, rows, c.SliceDim(rhs, dims.RHSContract[contracted], start, size), dims)
			parts = append(parts, c.Reshape(part, append([]int64{1}, part.Shape...)...))
		} else {
			c.Support(len(grouped) == 1)
			part := hlo.Dot(c, rows, c.SliceDim(rhs, grouped[0], int64(group), 1), dims)
			at := len(dims.LHSBatch) + len(lhsFree) + slices.Index(c.Others(len(rhs.Shape), dims.RHSBatch, dims.RHSContract), grouped[0])
			c.Require(!slices.Contains(slices.Concat(dims.RHSBatch, dims.RHSContract), grouped[0]))
			parts = append(parts, c.Reshape(part, slices.Delete(slices.Clone(part.Shape), at, at+1)...))
		}
		start += size
	}
	c.Support(start == lhs.Shape[ragged[0]])
	if contracted >= 0 {
		return c.Concat(0, parts...)
	}
	return c.Concat(int64(len(dims.LHSBatch)+slices.Index(lhsFree, ragged[0])), parts...)
}
