package builtin

import (
	"math/big"
	"math/bits"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxLiteralDigits caps an integer literal, whose conversion takes more than linear time.
const maxLiteralDigits = 100_000

func readNumber(r *syntax.Reader, t *store.Type) *store.Attr {
	n := r.Number()
	if n.IsFloat {
		t = typeOr(r, t, r.Ctx.F64)
	} else {
		t = typeOr(r, t, r.Ctx.I64)
	}
	return numberAs(r, n, t)
}

// ReadInteger reads a literal of the integer type t.
func ReadInteger(r *syntax.Reader, t *store.Type) *store.Attr { return numberAs(r, r.Number(), t) }

// ReadFloat reads a literal of the float type t.
func ReadFloat(r *syntax.Reader, t *store.Type) *store.Attr { return numberAs(r, r.Number(), t) }

func numberAs(r *syntax.Reader, n syntax.Number, t *store.Type) *store.Attr {
	if t.Kind == store.FloatType {
		return floatWithBits(t, floatLiteral(r, n, formatOf(t)))
	}
	if !t.IsIntOrIndex() {
		r.FailAtf(n.At, "expected an integer, index or float type for a number, but found '%s'", t)
	}
	refuseNegativeUnsigned(r, n, t)
	small, large := integerLiteral(r, n, t)
	if large != nil {
		return r.Ctx.BigInt(t, large)
	}
	return r.Ctx.Int(t, small)
}

func refuseNegativeUnsigned(r *syntax.Reader, n syntax.Number, t *store.Type) {
	if n.Negative && t.Sign == store.Unsigned {
		r.FailAtf(n.At, "expected a value of the unsigned type '%s', but found a negative one", t)
	}
}

// integerLiteral returns the value of a literal that fits t under either reading of its top bit, if t is signless.
// The value is in large if small, once wrapped to the type, would not give it.
func integerLiteral(r *syntax.Reader, n syntax.Number, t *store.Type) (small int64, large *big.Int) {
	if n.IsFloat {
		r.FailAtf(n.At, "expected an integer for the type '%s', but found a float", t)
	}
	width := t.BitWidth()
	magnitude, isSmall := n.Magnitude()
	length, isPowerOfTwo := bits.Len64(magnitude), bits.OnesCount64(magnitude) == 1
	if !isSmall || length == 64 && width > 64 {
		large = bigMagnitude(r, n)
		length = large.BitLen()
		isPowerOfTwo = int(large.TrailingZeroBits()) == length-1
	}
	fits := length <= width
	switch {
	case n.Negative && length == 0:
		r.FailAtf(n.At, "an integer cannot be -0")
	case n.Negative:
		fits = length < width || fits && isPowerOfTwo
	case t.Sign == store.Signed || t.Kind == store.IndexType:
		fits = length < width || length == 0
	}
	switch {
	case !fits:
		r.FailAtf(n.At, "this integer is out of range for the type '%s'", t)
	case n.Negative && large != nil:
		large.Neg(large)
	case n.Negative:
		magnitude = -magnitude
	}
	return int64(magnitude), large
}

func bigMagnitude(r *syntax.Reader, n syntax.Number) *big.Int {
	digits, base := n.Digits, 10
	if n.IsHex {
		digits, base = digits[2:], 16
	}
	// Four hex digits make less than five decimal ones, so what was read can be read again once it is printed.
	if len(digits) > maxLiteralDigits || n.IsHex && len(digits) > maxLiteralDigits*4/5 {
		r.FailAtf(n.At, "an integer may have %d decimal or %d hex digits, but this one has %d", maxLiteralDigits, maxLiteralDigits*4/5, len(digits))
	}
	value, _ := new(big.Int).SetString(digits, base) // the scanner took only digits
	return value
}

func floatLiteral(r *syntax.Reader, n syntax.Number, format *apfloat.Format) apfloat.Bits {
	switch {
	case n.IsFloat:
		value, _ := strconv.ParseFloat(n.Digits, 64) // out of range is infinite, as upstream has it
		if n.Negative {
			value = -value
		}
		if value < 0 && !format.HasSign() {
			r.FailAtf(n.At, "the type '%s' has no negative values", format.Name)
		}
		return format.FromFloat64(value)
	case !n.IsHex:
		r.FailAtf(n.At, "expected a float for the type '%s', but found an integer: add a decimal point", format.Name)
	case n.Negative:
		r.FailAtf(n.At, "the bits of a float cannot have a minus sign")
	}
	if pattern, ok := n.Magnitude(); ok && bits.Len64(pattern) <= format.Width {
		return apfloat.Bits{Low: pattern}
	}
	pattern := bigMagnitude(r, n)
	if pattern.BitLen() > format.Width {
		r.FailAtf(n.At, "expected at most %d bits for the type '%s', but found %d", format.Width, format.Name, pattern.BitLen())
	}
	return apfloat.BitsOf(pattern)
}
