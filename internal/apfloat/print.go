package apfloat

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// Append writes a float as MLIR does: with six digits if those give it back, else with all that the format may need,
// else as its bits in hex. Unlike upstream it also takes hex for an f80 or f128 that is no f64, which decimals would lose.
func (f *Format) Append(buf []byte, b Bits) (text []byte, isHex bool) {
	value := f.Float64(b)
	if math.IsInf(value, 0) || math.IsNaN(value) || f.Width > 64 && f.FromFloat64(value) != b {
		return appendHex(buf, b), true
	}
	start := len(buf)
	if math.Signbit(value) {
		buf, value = append(buf, '-'), -value
	}
	if value == 0 {
		return append(buf, "0.000000e+00"...), false
	}

	const shortDigits, mostPadding = 6, 3
	var scratch [48]byte
	digits, exponent := decimalDigits(scratch[:0], value, shortDigits)
	short := appendShort(buf, digits, exponent)
	if f.rounds(short[len(buf):], value) {
		return short, false
	}
	precision := 2 + f.precision()*59/196
	digits, exponent = decimalDigits(scratch[:0], value, precision)
	whole := len(digits) + exponent
	switch {
	case exponent > mostPadding || exponent >= 0 && whole > precision || whole <= -mostPadding:
		return appendScientific(buf, digits, exponent), false
	case exponent >= 0: // it would have no point, and so read as an integer
		return appendHex(buf[:start], b), true
	case whole > 0:
		return append(append(append(buf, digits[:whole]...), '.'), digits[whole:]...), false
	}
	return append(append(buf, "0.000"[:2-whole]...), digits...), false
}

// rounds reports whether value, which is within six digits of text, is the nearest of the format to it.
func (f *Format) rounds(text []byte, value float64) bool {
	switch {
	case f.Width < 32: // its values lie much further apart than that
		return true
	case f.Width > 64:
		exact, _ := new(big.Rat).SetString(string(text))
		return new(big.Float).SetPrec(uint(f.precision())).SetRat(exact).Cmp(big.NewFloat(value)) == 0
	}
	parsed, _ := strconv.ParseFloat(string(text), f.Width) // out of range is infinite, and so unequal
	return parsed == value
}

func appendHex(buf []byte, b Bits) []byte {
	if b.High != 0 {
		return fmt.Appendf(buf, "0x%X%016X", b.High, b.Low)
	}
	return fmt.Appendf(buf, "0x%X", b.Low)
}

func appendShort(buf, digits []byte, exponent int) []byte {
	buf = append(append(buf, digits[0], '.'), digits[1:]...)
	buf = append(buf, "000000"[len(digits)-1:]...)
	return appendExponent(append(buf, 'e'), exponent+len(digits)-1, true)
}

func appendScientific(buf, digits []byte, exponent int) []byte {
	buf = append(append(buf, digits[0], '.'), digits[1:]...)
	if len(digits) == 1 {
		buf = append(buf, '0')
	}
	return appendExponent(append(buf, 'E'), exponent+len(digits)-1, false)
}

func appendExponent(buf []byte, exponent int, twoDigits bool) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	buf = append(buf, sign)
	if twoDigits && exponent < 10 {
		buf = append(buf, '0')
	}
	return strconv.AppendInt(buf, int64(exponent), 10)
}
