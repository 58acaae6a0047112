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
	_, holdsLargest := other.Convert(other.Largest(), f)
	_, holdsSmallest := other.Convert(other.Smallest(), f)
	return f.precision() >= other.precision() && holdsLargest && holdsSmallest && !f.losesRange(other)
}

// losesRange catches a conversion that saturates, and so seems exact on the way back.
func (f *Format) losesRange(other *Format) bool {
	return f.Float64(f.Largest()) < other.Float64(other.Largest()) || f.Float64(f.Smallest()) > other.Float64(other.Smallest())
}
