package eval

import (
	"math"
	"math/big"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// exactly computes a float function with no rounding but the last. A big.Float cannot be a NaN, so approximate is asked first
// whether the result is one. It gets the sortOf each operand.
func (c *Call) exactly(approximate func([]float64) float64, exact func(z *big.Float, operands []*big.Float), operands ...Value) Value {
	hasInfinity := operands[0].Format().HasInfinity()
	values, sorts := make([]*big.Float, len(operands)), make([]float64, len(operands))
	return c.Map(operands[0].Elem, Poison, func(result packed.Tensor, i int) bool {
		c.spend(1, stepsPerExact)
		for j, v := range operands {
			values[j] = v.BigFloat(i)
			sorts[j] = sortOf(values[j])
		}
		var z *big.Float
		if !slices.Contains(values, nil) && !math.IsNaN(approximate(sorts)) {
			z = new(big.Float).SetPrec(exactPrecision)
			exact(z, values)
		}
		return !result.SetBigFloat(i, z) || hasInfinity
	}, operands...)
}

// A sum or a product of any floats needs no more bits than exactPrecision. A quotient or a root that is first rounded to
// ample bits, over twice those of any type, then rounds as the exact one does.
const exactPrecision, amplePrecision = 1 << 17, 256

// sortOf returns a NaN for nil, and otherwise a zero, a one or an infinity with the sign of x.
func sortOf(x *big.Float) float64 {
	if x == nil {
		return NaN()
	}
	if x.IsInf() || x.Sign() == 0 {
		value, _ := x.Float64()
		return value
	}
	return float64(x.Sign())
}

// FMA returns x × y + z, rounded once.
func (c *Call) FMA(x, y, z Value) Value {
	return c.exactly(func(v []float64) float64 { return v[0]*v[1] + v[2] }, func(z *big.Float, v []*big.Float) {
		z.Add(z.Mul(v[0], v[1]), v[2])
	}, x, y, z)
}
