package packed

import (
	"fmt"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Cast returns the same numbers in another element type. An integer result must be exact.
// A float result is rounded, perhaps to an infinity, but never to a NaN.
func Cast(t Tensor, elem *store.Type) (Tensor, error) {
	return cast(t, elem, func(from, to Tensor, i int) bool {
		return !math.IsNaN(roughly(to, i)) || math.IsNaN(roughly(from, i))
	})
}

// CastClamped is like Cast, but a finite number that is too large for a float type becomes the largest finite one,
// and clamped counts those. Any other value of a sort that the type lacks, such as an infinity, is an error.
func CastClamped(t Tensor, elem *store.Type) (result Tensor, clamped int, err error) {
	largest := map[bool]apfloat.Bits{} // by whether it is negative
	result, err = cast(t, elem, func(from, to Tensor, i int) bool {
		value := roughly(from, i)
		if math.IsNaN(value) || math.IsInf(value, 0) || value == 0 {
			return false
		}
		bits, ok := largest[value < 0]
		if !ok {
			bits, ok = largestOf(to.Format(), value < 0)
			largest[value < 0] = bits
		}
		to.SetFloatBits(i, bits)
		clamped++
		return ok
	})
	return result, clamped, err
}

// cast asks accepts about each float result that is out of range.
func cast(t Tensor, elem *store.Type, accepts func(from, to Tensor, i int) bool) (Tensor, error) {
	if elem == t.Elem {
		return t, nil
	}
	if !IsElem(elem) || (elem.Kind == store.ComplexType) != (t.Elem.Kind == store.ComplexType) {
		return Tensor{}, fmt.Errorf("numbers of the type '%s' cannot become '%s'", t.Elem, elem)
	}
	from, part := t.Parts(), Tensor{Elem: elem}.Parts().Elem
	lacks := func(i int) error {
		return fmt.Errorf("the type '%s' does not have the value %s", part, from.Element(i))
	}
	if part.IsIntOrIndex() && !from.Elem.IsIntOrIndex() {
		if i := firstFraction(from); i >= 0 {
			return Tensor{}, lacks(i)
		}
	}
	var outside []int
	note := func(i int) { outside = append(outside, i) }
	to := Conversion{To: part, FromSign: SignOf(from.Elem), ToSign: SignOf(part), OutOfRange: note}.Apply(from)
	for _, i := range outside {
		if part.IsIntOrIndex() || !accepts(from, to, i) {
			return Tensor{}, lacks(i)
		}
	}
	return Tensor{elem, t.Shape, to.Data}, nil
}

// firstFraction returns the position of the first float that is a NaN or has a fraction, or -1.
func firstFraction(t Tensor) int {
	for i := range t.Stored() {
		if t.IsWide() {
			if value := t.BigFloat(i); value == nil || !value.IsInt() {
				return i
			}
		} else if value := t.Float(i); value != math.Trunc(value) {
			return i
		}
	}
	return -1
}

// roughly returns a float64 that has the sign of element i, and that is a NaN, an infinity or zero only if the element is.
func roughly(t Tensor, i int) float64 {
	if !t.Elem.IsIntOrIndex() && !t.IsWide() {
		return t.Float(i)
	}
	switch value := t.Exact(i, SignOf(t.Elem)); {
	case value == nil:
		return math.NaN()
	case value.IsInf():
		return math.Inf(value.Sign())
	default:
		return float64(value.Sign())
	}
}

// largestOf returns the finite float of that sign which is furthest from zero, if the format has one.
func largestOf(format *apfloat.Format, isNegative bool) (bits apfloat.Bits, ok bool) {
	value := format.BigFloat(format.Largest())
	if isNegative {
		value.Neg(value)
	}
	bits, outOfRange := format.FromBigFloat(value)
	return bits, !outOfRange
}
