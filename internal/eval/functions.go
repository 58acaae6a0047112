package eval

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// The functions that several dialects have. They never change.
var (
	Add = Function{
		Int: total((*big.Int).Add), Wrapping: func(x, y int64) int64 { return x + y },
		Real: func(x, y float64) float64 { return x + y }, Wide: func(z, x, y *big.Float) { z.Add(x, y) }, ByParts: true, operator: '+',
	}
	Sub = Function{
		Int: total((*big.Int).Sub), Wrapping: func(x, y int64) int64 { return x - y },
		Real: func(x, y float64) float64 { return x - y }, Wide: func(z, x, y *big.Float) { z.Sub(x, y) }, ByParts: true, operator: '-',
	}
	Mul = Function{
		Int: total((*big.Int).Mul), Wrapping: func(x, y int64) int64 { return x * y },
		Real: func(x, y float64) float64 { return x * y }, Wide: func(z, x, y *big.Float) { z.Mul(x, y) },
		Complex: func(x, y complex128) complex128 { return x * y }, operator: '*',
	}
	// Div rounds integers toward zero.
	Div = Function{
		Int: division(0), Fault: Trap,
		Real: func(x, y float64) float64 { return x / y }, Wide: func(z, x, y *big.Float) { z.SetPrec(amplePrecision).Quo(x, y) },
		Complex: func(x, y complex128) complex128 { return x / y }, operator: '/',
	}
	FloorDiv = Function{Int: division(-1), Fault: Trap}
	CeilDiv  = Function{Int: division(1), Fault: Trap}
	// Rem has the sign of the dividend.
	Rem = Function{Int: remainder, Fault: Trap, Real: math.Mod, Wide: wideRemainder}
	// Max and Min give a NaN if either float is one, and put -0.0 below 0.0.
	Max = Function{Int: extreme(1), Real: func(x, y float64) float64 { return max(x, y) }, Wide: wideExtreme(1)}
	Min = Function{Int: extreme(-1), Real: func(x, y float64) float64 { return min(x, y) }, Wide: wideExtreme(-1)}

	And = Function{Int: total((*big.Int).And), Wrapping: func(x, y int64) int64 { return x & y }}
	Or  = Function{Int: total((*big.Int).Or), Wrapping: func(x, y int64) int64 { return x | y }}
	Xor = Function{Int: total((*big.Int).Xor), Wrapping: func(x, y int64) int64 { return x ^ y }}
	Not = Function{Int: total(func(z, x, _ *big.Int) *big.Int { return z.Not(x) }), Wrapping: func(x, _ int64) int64 { return ^x }}
	// ShiftRight brings in the sign if it is given signed integers.
	ShiftLeft  = Function{Int: shift((*big.Int).Lsh)}
	ShiftRight = Function{Int: shift((*big.Int).Rsh)}

	// These counts are of unsigned integers.
	LeadingZeros  = count(func(x *big.Int, width int) int { return width - x.BitLen() })
	TrailingZeros = count(trailingZeros)
	Ones          = count(ones)

	// MulHigh gives the upper half of the full product.
	MulHigh = Function{Int: func(z, x, y *big.Int, width int) bool {
		z.Rsh(z.Mul(x, y), uint(width))
		return true
	}}
	Pow = Function{Int: power, Real: pow, Complex: complexPow}

	Floor       = rounding(math.Floor)
	Ceil        = rounding(math.Ceil)
	Trunc       = rounding(math.Trunc)
	RoundAway   = rounding(math.Round)
	RoundToEven = rounding(math.RoundToEven)
)

// Unary returns a function of one float, or of one complex number if ofComplex is not nil.
func Unary(ofReal func(float64) float64, ofComplex func(complex128) complex128) Function {
	f := Function{Real: func(x, _ float64) float64 { return ofReal(x) }}
	if ofComplex != nil {
		f.Complex = func(x, _ complex128) complex128 { return ofComplex(x) }
	}
	return f
}

// Failing returns f with another fault.
func (f Function) Failing(fault Fault) Function {
	f.Fault = fault
	return f
}

// WithoutWrap returns an f that fails if its result does not fit, when that is read with the sign.
func (f Function) WithoutWrap(sign packed.Sign) Function {
	return Function{Int: func(z, x, y *big.Int, width int) bool { return f.Int(z, x, y, width) && packed.Fits(z, width, sign) }}
}

type intFunction = func(z, x, y *big.Int, width int) bool

func total(operation func(z, x, y *big.Int) *big.Int) intFunction {
	return func(z, x, y *big.Int, _ int) bool {
		operation(z, x, y)
		return true
	}
}

// canDivide is false for a zero divisor, and for the least signed integer over -1.
func canDivide(x, y *big.Int, width int) bool {
	return y.Sign() > 0 || y.Sign() < 0 && (y.BitLen() > 1 || x.BitLen() < width)
}

// division rounds toward zero, or toward the infinity with the sign of direction.
func division(direction int) intFunction {
	return func(z, x, y *big.Int, width int) bool {
		if !canDivide(x, y, width) {
			return false
		}
		var rest big.Int
		z.QuoRem(x, y, &rest)
		if rest.Sign()*y.Sign() == direction {
			z.Add(z, big.NewInt(int64(direction)))
		}
		return true
	}
}

func remainder(z, x, y *big.Int, width int) bool {
	if !canDivide(x, y, width) {
		return false
	}
	z.Rem(x, y)
	return true
}

func wideRemainder(z, x, y *big.Float) {
	z.Set(x)
	if y.IsInf() {
		return
	}
	dividend, _ := x.Rat(nil)
	divisor, _ := y.Rat(nil)
	quotient := dividend.Quo(dividend, divisor)
	z.SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
	z.Sub(x, z.Mul(z, y))
	keepSign(z, x)
}

func keepSign(z, x *big.Float) {
	if z.Signbit() != x.Signbit() {
		z.Neg(z)
	}
}

func extreme(order int) intFunction {
	return total(func(z, x, y *big.Int) *big.Int {
		if x.Cmp(y) == order {
			return z.Set(x)
		}
		return z.Set(y)
	})
}

func wideExtreme(order int) func(z, x, y *big.Float) {
	return func(z, x, y *big.Float) {
		z.Set(y)
		if x.Cmp(y) == order || x.Cmp(y) == 0 && x.Signbit() == (order < 0) {
			z.Set(x)
		}
	}
}

func shift(operation func(z, x *big.Int, n uint) *big.Int) intFunction {
	return func(z, x, y *big.Int, width int) bool {
		if !y.IsUint64() || y.Uint64() >= uint64(width) {
			return false
		}
		operation(z, x, uint(y.Uint64()))
		return true
	}
}

func count(of func(x *big.Int, width int) int) Function {
	return Function{Int: func(z, x, _ *big.Int, width int) bool {
		z.SetInt64(int64(of(x, width)))
		return true
	}}
}

func trailingZeros(x *big.Int, width int) int {
	if x.Sign() == 0 {
		return width
	}
	return int(x.TrailingZeroBits())
}

func ones(x *big.Int, _ int) (count int) {
	for _, word := range x.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

// power takes a negative exponent as a division, which rounds toward zero.
func power(z, x, y *big.Int, width int) bool {
	if y.Sign() < 0 && x.BitLen() != 1 {
		z.SetInt64(0)
		return x.Sign() != 0
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	z.Exp(new(big.Int).Mod(x, modulus), new(big.Int).Abs(y), modulus)
	return true
}

// rounding extends a function that rounds to an integer to wide floats. Only the last bit of the whole part, and which side
// of a half the fraction is on, bear on its choice, so a float64 can stand in for those.
func rounding(round func(float64) float64) Function {
	f := Unary(round, nil)
	f.Wide = func(z, x, _ *big.Float) {
		z.Set(x)
		if x.IsInf() || x.IsInt() {
			return
		}
		whole, _ := x.Int(nil)
		fraction := new(big.Float).Sub(x, z.SetInt(whole))
		parity, sign := float64(whole.Bit(0)), float64(x.Sign())
		standIn := parity + 0.5 + 0.25*float64(fraction.Abs(fraction).Cmp(big.NewFloat(0.5)))
		z.Add(z, big.NewFloat(round(sign*standIn)-sign*parity))
		keepSign(z, x)
	}
	return f
}
