package apfloat

import (
	"math/big"
	"math/bits"
)

// Bits is the bit pattern of a float.
type Bits struct{ High, Low uint64 }

// BitsOf returns the low 128 bits of a value that is not negative.
func BitsOf(value *big.Int) Bits {
	const all = 1<<64 - 1
	mask := new(big.Int).SetUint64(all)
	high := new(big.Int).Rsh(value, 64)
	return Bits{high.And(high, mask).Uint64(), mask.And(mask, value).Uint64()}
}

// Big returns the pattern as an integer.
func (b Bits) Big() *big.Int {
	value := new(big.Int).SetUint64(b.High)
	return value.Lsh(value, 64).Or(value, new(big.Int).SetUint64(b.Low))
}

func bit(position int) Bits { return Bits{Low: 1}.shift(position) }
func ones(count int) Bits   { return Bits{^uint64(0), ^uint64(0)}.shift(count - 128) }

// shift multiplies by a power of two, and drops the bits that leave at either end.
func (b Bits) shift(left int) Bits {
	switch {
	case left >= 64:
		return Bits{High: b.Low << (left - 64)}
	case left >= 0:
		return Bits{b.High<<left | b.Low>>(64-left), b.Low << left}
	case left > -64:
		return Bits{b.High >> -left, b.Low>>-left | b.High<<(64+left)}
	}
	return Bits{Low: b.High >> (-left - 64)}
}

func (b Bits) and(o Bits) Bits     { return Bits{b.High & o.High, b.Low & o.Low} }
func (b Bits) or(o Bits) Bits      { return Bits{b.High | o.High, b.Low | o.Low} }
func (b Bits) without(o Bits) Bits { return Bits{b.High &^ o.High, b.Low &^ o.Low} }
func (b Bits) isZero() bool        { return b == Bits{} }
func (b Bits) has(at int) bool     { return b.shift(-at).Low&1 != 0 }
func (b Bits) above(o Bits) bool   { return b.High > o.High || b.High == o.High && b.Low > o.Low }

func (b Bits) plus(o Bits) Bits {
	low, carry := bits.Add64(b.Low, o.Low, 0)
	return Bits{b.High + o.High + carry, low}
}

func (b Bits) length() int {
	if b.High != 0 {
		return 64 + bits.Len64(b.High)
	}
	return bits.Len64(b.Low)
}

// rounded is like shift, and rounds to the nearest value, a tie to the even one.
func (b Bits) rounded(left int) Bits {
	kept := b.shift(left)
	if half := -left - 1; half >= 0 && b.has(half) && (kept.has(0) || !b.and(ones(half)).isZero()) {
		return kept.plus(bit(0))
	}
	return kept
}
