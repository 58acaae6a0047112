package apfloat

import "math"

type class uint8

const (
	finite class = iota
	infinite
	notANumber
)

// A number is significand × 2^exponent. The significand of a NaN is its payload, moved to the top.
type number struct {
	class       class
	negative    bool
	significand Bits
	exponent    int
}

func (f *Format) unpack(b Bits) number {
	n := number{negative: f.HasSign() && b.has(f.Width-1)}
	fraction := b.and(ones(f.fractionBits))
	fieldAt := f.fractionBits
	if f.storesLeadingBit() {
		fieldAt++
	}
	field := int(b.shift(-fieldAt).and(ones(f.exponentBits)).Low)
	magnitude := Bits{Low: uint64(field)}.shift(f.fractionBits).or(fraction)
	leading := field >= f.firstNormalField()
	malformed := f.storesLeadingBit() && leading && !b.has(f.fractionBits)
	switch special := magnitude.above(f.largest()); {
	case f.specials == nanNegativeZero && n.negative && magnitude.isZero():
		return number{class: notANumber}
	case special && f.specials == ieee && fraction.isZero() && !malformed:
		n.class = infinite
	case special && f.specials != ieee:
		n.class = notANumber
	case special || malformed:
		n.class, n.significand = notANumber, fraction.shift(128-f.fractionBits)
	default:
		n.significand, n.exponent = fraction, max(field, f.firstNormalField())-f.bias-f.fractionBits
		if leading || f.storesLeadingBit() && b.has(f.fractionBits) {
			n.significand = fraction.or(bit(f.fractionBits))
		}
	}
	return n
}

func (f *Format) pack(n number) Bits {
	var magnitude Bits
	if n.negative && !f.HasSign() && !n.significand.isZero() {
		n.class = notANumber
	}
	if n.class == finite {
		if magnitude = f.round(n); magnitude.above(f.largest()) {
			n.class = infinite
		}
	}
	switch {
	case n.class == finite:
		n.negative = n.negative && (f.specials != nanNegativeZero || !magnitude.isZero())
	case f.specials == nanNegativeZero:
		return bit(f.Width - 1)
	case f.specials == finiteOnly && n.class == notANumber:
		return Bits{}
	case f.specials == finiteOnly:
		magnitude = f.largest()
	default:
		magnitude = f.largest().plus(bit(0))
		if f.specials == ieee && n.class == notANumber {
			magnitude = magnitude.or(bit(f.fractionBits - 1)).or(n.significand.shift(f.fractionBits - 128))
		}
	}
	if field := magnitude.shift(-f.fractionBits); f.storesLeadingBit() && !field.isZero() {
		magnitude = field.shift(f.fractionBits + 1).or(bit(f.fractionBits)).or(magnitude.and(ones(f.fractionBits)))
	}
	if n.negative && f.HasSign() {
		return magnitude.or(bit(f.Width - 1))
	}
	return magnitude
}

// round returns the exponent field and fraction that are nearest to n. They may be past the largest value.
func (f *Format) round(n number) Bits {
	if n.significand.isZero() {
		return Bits{}
	}
	field := max(n.exponent+n.significand.length()-1+f.bias, f.firstNormalField())
	significand := n.significand.rounded(n.exponent + f.bias + f.fractionBits - field)
	if field == 0 {
		return Bits{Low: max(significand.Low, 1) - 1}
	}
	// The leading one, and a carry out of the rounding, add to the field.
	return Bits{Low: uint64(min(field-1, 1<<f.exponentBits))}.shift(f.fractionBits).plus(significand)
}

// Convert returns the nearest value of another format, and whether converting that back gives the same bits.
func (f *Format) Convert(b Bits, to *Format) (converted Bits, exact bool) {
	if f == to {
		return b, true
	}
	converted = to.pack(f.unpack(b))
	return converted, f.pack(to.unpack(converted)) == b
}

// FromFloat64 returns the nearest value of the format. Upstream reads every decimal literal this way, through an f64.
func (f *Format) FromFloat64(value float64) Bits {
	switch {
	case f == double():
		return Bits{Low: math.Float64bits(value)}
	case f == single() && math.Abs(value) <= math.MaxFloat32:
		return Bits{Low: uint64(math.Float32bits(float32(value)))}
	}
	return f.pack(double().unpack(Bits{Low: math.Float64bits(value)}))
}

// Float64 returns the nearest float64.
func (f *Format) Float64(b Bits) float64 {
	switch f {
	case double():
		return math.Float64frombits(b.Low)
	case single():
		return float64(math.Float32frombits(uint32(b.Low)))
	}
	return math.Float64frombits(double().pack(f.unpack(b)).Low)
}
