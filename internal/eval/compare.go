package eval

import (
	"cmp"
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Orders is a set of the ways in which one number can stand to another.
type Orders uint8

// The orders. A NaN is unordered with everything.
const (
	Less Orders = 1 << iota
	Equal
	Greater
	Unordered
	Unequal = Less | Greater | Unordered
)

// holds returns 1 if the set has the order that is -1, 0 or 1, or 2 for unordered.
func (o Orders) holds(order int) byte { return byte(o>>(order+1)) & 1 }

// Compare tells for each pair of elements whether their order is in the set. Complex numbers go by their real parts first.
func (c *Call) Compare(x Value, orders Orders, y Value) Value {
	return c.CompareAs(packed.SignOf(x.Elem), x, orders, y)
}

// CompareAs is like Compare, and reads integers with that sign.
func (c *Call) CompareAs(sign packed.Sign, x Value, orders Orders, y Value) Value {
	const unordered = 2
	c.Support(x.Elem == y.Elem)
	if x.Elem.Kind == store.ComplexType {
		a, b := c.Real(x), c.Real(y)
		return c.Select(c.Compare(a, Equal, b), c.Compare(c.Imag(x), orders, c.Imag(y)), c.Compare(a, orders, b))
	}
	if x.IsWide() {
		return c.Map(c.Store().I1, Poison, func(result packed.Tensor, i int) bool {
			order := unordered
			if a, b := x.Exact(i, sign), y.Exact(i, sign); a != nil && b != nil {
				order = a.Cmp(b)
			}
			result.Data[i] = orders.holds(order)
			return true
		}, x, y)
	}
	result := c.result(c.Store().I1, x, y)
	if x.Elem.Kind == store.FloatType {
		eachRun(c, result, func(at int, xs, ys []float64) {
			x.ReadFloats(at, xs)
			y.ReadFloats(at, ys)
			for i := range xs {
				order := cmp.Compare(xs[i], ys[i])
				if math.IsNaN(xs[i]) || math.IsNaN(ys[i]) {
					order = unordered
				}
				result.Data[at+i] = orders.holds(order)
			}
		})
		return result
	}
	var bias int64 // puts unsigned integers in the order of signed ones
	if sign == packed.Unsigned {
		bias = math.MinInt64
	}
	eachRun(c, result, func(at int, xs, ys []int64) {
		x.ReadInts(at, xs, sign)
		y.ReadInts(at, ys, sign)
		for i := range xs {
			result.Data[at+i] = orders.holds(cmp.Compare(xs[i]^bias, ys[i]^bias))
		}
	})
	return result
}

// TotalOrder returns integers that are in the total order of the floats, where -0.0 and each NaN have a place.
func (c *Call) TotalOrder(x Value) Value {
	c.Support(x.Elem.Kind == store.FloatType && x.Format().HasSign())
	return c.ApplyAs(packed.Signed, Function{Int: func(z, x, _ *big.Int, width int) bool {
		z.Set(x)
		if x.Sign() < 0 {
			z.Not(z.Add(x, z.Lsh(big.NewInt(1), uint(width-1))))
		}
		return true
	}}, c.Bits(x))
}

// IsNaN tells which floats are NaNs.
func (c *Call) IsNaN(x Value) Value { return c.Compare(x, Unordered, x) }

// IsInf tells which floats are infinite.
func (c *Call) IsInf(x Value) Value {
	if !x.Format().HasInfinity() {
		return c.Compare(x, 0, x)
	}
	return c.Compare(c.Abs(x), Equal, c.Number(x.Elem, math.Inf(1)))
}

// IsFinite tells which floats are neither.
func (c *Call) IsFinite(x Value) Value { return c.Apply(Not, c.Apply(Or, c.IsNaN(x), c.IsInf(x))) }

// Differ tells which pairs of elements have other bits.
func (c *Call) Differ(x, y Value) Value { return c.Compare(c.Bits(x), Unequal, c.Bits(y)) }
