package packed

import (
	"fmt"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Cast returns the same numbers in another element type. An integer result must be exact.
// A float result is rounded, perhaps to an infinity, but never to a NaN.
func Cast(t Tensor, elem *store.Type) (Tensor, error) {
	return cast(t, elem, func(from, to Tensor, i int) bool {
		return to.BigFloat(i) != nil || from.Exact(i, SignOf(from.Elem)) == nil
	})
}

// CastClamped is like Cast, but a finite number that is too large for a float type becomes the largest finite one,
// and clamped counts those. Any other value of a sort that the type lacks, such as an infinity, is an error.
func CastClamped(t Tensor, elem *store.Type) (result Tensor, clamped int, err error) {
	result, err = cast(t, elem, func(from, to Tensor, i int) bool {
		clamped++
		return clamp(from, to, i)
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

// clamp sets element i to the largest float of its sign, if its source is a finite number and there is one.
func clamp(from, to Tensor, i int) bool {
	value := from.Exact(i, SignOf(from.Elem))
	if value == nil || value.IsInf() || value.Sign() == 0 {
		return false
	}
	largest := to.Format().BigFloat(to.Format().Largest())
	if value.Signbit() {
		largest.Neg(largest)
	}
	return !to.SetBigFloat(i, largest)
}
