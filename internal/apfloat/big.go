package apfloat

import "math/big"

// BigFloat returns the exact value, or nil for a NaN.
func (f *Format) BigFloat(b Bits) *big.Float {
	n, value := f.unpack(b), new(big.Float)
	switch n.class {
	case notANumber:
		return nil
	case infinite:
		return value.SetInf(n.negative)
	}
	value.SetMantExp(value.SetInt(n.significand.Big()), n.exponent)
	if n.negative {
		value.Neg(value)
	}
	return value
}

// FromBigFloat returns the nearest value of the format, and whether value is OutOfRange. Nil stands for a NaN.
func (f *Format) FromBigFloat(value *big.Float) (b Bits, outOfRange bool) {
	const keptBits = 126
	switch {
	case value == nil:
		return f.pack(number{class: notANumber}), !f.HasNaN()
	case value.IsInf():
		return f.pack(number{class: infinite, negative: value.Signbit()}), !f.HasInfinity()
	}
	var mantissa big.Float
	exponent := value.MantExp(&mantissa)
	significand, accuracy := mantissa.SetMantExp(mantissa.Abs(&mantissa), keptBits).Int(nil)
	if accuracy != big.Exact {
		significand.SetBit(significand, 0, 1) // what was cut off still breaks a tie
	}
	n := number{negative: value.Signbit(), significand: BitsOf(significand), exponent: exponent - keptBits}
	return f.pack(n), f.lacks(n)
}
