package apfloat

// HasInfinity reports whether the format has infinities.
func (f *Format) HasInfinity() bool { return f.specials == ieee }

// HasNaN reports whether the format has a NaN.
func (f *Format) HasNaN() bool { return f.specials != finiteOnly }

// HasNegativeZero reports whether the format has -0.0.
func (f *Format) HasNegativeZero() bool { return f.HasSign() && f.specials != nanNegativeZero }

// Largest returns the greatest finite value.
func (f *Format) Largest() Bits {
	all := f.largest()
	if f.storesLeadingBit() {
		return all.shift(1).or(bit(0))
	}
	return all
}

// Smallest returns the least positive value.
func (f *Format) Smallest() Bits {
	if f.HasSign() {
		return bit(0)
	}
	return Bits{}
}

// Holds reports whether every value of the other format is one of f, with infinities, NaN and -0.0.
func (f *Format) Holds(other *Format) bool {
	if other.HasInfinity() && !f.HasInfinity() || other.HasNaN() && !f.HasNaN() || other.HasNegativeZero() && !f.HasNegativeZero() {
		return false
	}
	return f.precision() >= other.precision() && (f.HasSign() || !other.HasSign()) &&
		f.BigFloat(f.Largest()).Cmp(other.BigFloat(other.Largest())) >= 0 && f.BigFloat(f.Smallest()).Cmp(other.BigFloat(other.Smallest())) <= 0
}

// OutOfRange reports whether converting b to another format does more than round it: it is finite and too large,
// or it is an infinity, a NaN, a zero or a negative number, and that format has none.
func (f *Format) OutOfRange(b Bits, to *Format) bool {
	switch n := f.unpack(b); n.class {
	case infinite:
		return !to.HasInfinity()
	case notANumber:
		return !to.HasNaN()
	default:
		return to.lacks(n)
	}
}

// lacks reports whether a finite number is out of range.
func (f *Format) lacks(n number) bool {
	return !f.HasSign() && (n.negative || n.significand.isZero()) || f.round(n).above(f.largest())
}

// Fields returns the widths of the exponent and of the fraction.
func (f *Format) Fields() (exponentBits, fractionBits int) { return f.exponentBits, f.fractionBits }

// SmallestNormal returns the least positive value that has all its digits.
func (f *Format) SmallestNormal() Bits {
	return f.pack(number{significand: bit(0), exponent: f.firstNormalField() - f.bias})
}
