package eval

import (
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Neg negates any numbers.
func (c *Call) Neg(x Value) Value {
	switch {
	case x.Elem.Kind == store.ComplexType:
		return c.Complex(c.Neg(c.Real(x)), c.Neg(c.Imag(x)))
	case x.Elem.IsIntOrIndex() || !x.Format().HasNegativeZero():
		return c.Apply(Function{Int: total(func(z, x, _ *big.Int) *big.Int { return z.Neg(x) }), Real: func(x, _ float64) float64 { return -x }}, x)
	}
	return c.Bitcast(c.Apply(Xor, c.Bits(x), c.signBit(x.Elem)), x.Elem)
}

// Abs returns the sizes of any numbers. The least signed integer stays as it is.
func (c *Call) Abs(x Value) Value {
	switch x.Elem.Kind {
	case store.ComplexType:
		return c.Apply(Function{Real: math.Hypot}, c.Real(x), c.Imag(x))
	case store.FloatType:
		return c.CopySign(x, c.Number(x.Elem, 1))
	}
	return c.Apply(Function{Int: total(func(z, x, _ *big.Int) *big.Int { return z.Abs(x) })}, x)
}

// CopySign gives floats the signs of others. Like Neg and Abs, it changes no other bit of a NaN.
func (c *Call) CopySign(x, signs Value) Value {
	if !x.Format().HasNegativeZero() {
		return c.Apply(Function{Real: math.Copysign}, x, signs)
	}
	flips := c.Apply(And, c.Apply(Xor, c.Bits(x), c.Bits(signs)), c.signBit(x.Elem))
	return c.Bitcast(c.Apply(Xor, c.Bits(x), flips), x.Elem)
}

func (c *Call) signBit(float *store.Type) Value { return c.Bits(c.Number(float, math.Copysign(0, -1))) }
