package apfloat

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// decimalDigits returns at most precision digits, with no trailing zero, and the power of ten that they are scaled by.
//
// They are not always the nearest. Upstream writes the value exactly as an integer times a power of ten, cuts off as many
// digits as the integer's length in bits says that it can spare, and rounds only if some are still too many.
func decimalDigits(buf []byte, value float64, precision int) (digits []byte, exponent int) {
	fraction, power := math.Frexp(value)
	significand := uint64(math.Ldexp(fraction, 53))
	zeros := bits.TrailingZeros64(significand)
	significand, power = significand>>zeros, power-53+zeros

	if cut, scale, ok := cutInWords(significand, power, precision); ok {
		digits, exponent = strconv.AppendUint(buf, cut, 10), scale
	} else {
		cut, scale := cutExactly(significand, power, precision)
		digits, exponent = append(buf, cut.String()...), scale
	}

	kept := min(len(digits), precision)
	up := kept < len(digits) && digits[kept] >= '5'
	dropped := byte('0')
	if up {
		dropped = '9'
	}
	for kept > 0 && digits[kept-1] == dropped {
		kept--
	}
	exponent += len(digits) - kept
	if kept == 0 {
		return append(digits[:0], '1'), exponent
	}
	if up {
		digits[kept-1]++
	}
	return digits[:kept], exponent
}

// spareDigits returns how many digits to cut off an integer of that length in bits. 59/196 is just under log10(2).
func spareDigits(length, precision int) int {
	return max(0, length-(precision*196+58)/59) * 59 / 196
}

// cutExactly returns the leading digits of significand × 2^power, and their power of ten.
func cutExactly(significand uint64, power, precision int) (*big.Int, int) {
	raised := func(base, to int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(to)), nil)
	}
	whole := new(big.Int).SetUint64(significand)
	if power >= 0 {
		whole.Lsh(whole, uint(power))
	} else {
		whole.Mul(whole, raised(5, -power))
	}
	spare := spareDigits(whole.BitLen(), precision)
	return whole.Quo(whole, raised(10, spare)), min(power, 0) + spare
}

// cutInWords is cutExactly for the values that most programs have. It does not allocate.
func cutInWords(significand uint64, power, precision int) (cut uint64, scale int, ok bool) {
	const log2Of5, doubt, mostFives = 2.321928094887362, 1e-9, 27
	length := bits.Len64(significand) + power
	if power < 0 {
		whole, part := math.Modf(math.Log2(float64(significand)) - float64(power)*log2Of5)
		if part < doubt || part > 1-doubt {
			return 0, 0, false
		}
		length = int(whole) + 1
	}
	scale = min(power, 0) + spareDigits(length, precision)
	if scale < -mostFives || bits.Len64(significand)+power > 64 {
		return 0, 0, false
	}
	fives := uint64(1)
	for range -scale {
		fives *= 5
	}
	high, low := bits.Mul64(significand, fives)
	scaled := Bits{high, low}.shift(power - min(scale, 0))
	for range scale {
		scaled.Low /= 10
	}
	return scaled.Low, scale, scaled.High == 0
}
