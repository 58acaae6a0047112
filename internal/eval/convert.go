package eval

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Convert changes the element type between integers and floats. Integers are read with the signs, and wrap.
// A float rounds to nearest, or toward zero for an integer. It is poison if the new type has neither it nor an infinity.
func (c *Call) Convert(v Value, to *store.Type, fromSign, toSign packed.Sign) Value {
	c.Support(v.Elem != nil && v.Elem.Kind != store.ComplexType && to.Kind != store.ComplexType && packed.IsElem(to))
	if v.Elem == to {
		return v
	}
	c.reserveElements(to, int64(v.Stored()))
	c.spend(int64(v.Stored()), stepsPerElement)
	if v.IsWide() || to.BitWidth() > 64 {
		c.spend(int64(v.Stored()), stepsPerExact)
	}
	isDefined := to.IsIntOrIndex() && v.Elem.IsIntOrIndex() || to.Kind == store.FloatType && packed.Tensor{Elem: to}.Format().HasInfinity()
	outOfRange := Value{Tensor: packed.Tensor{Elem: c.Store().I1, Shape: v.Shape}}
	note := func(i int) {
		if isDefined {
			return
		}
		if outOfRange.Data == nil {
			outOfRange.Data = make([]byte, v.Stored())
		}
		outOfRange.Data[i] = 1
	}
	v.Tensor = packed.Conversion{To: to, FromSign: fromSign, ToSign: toSign, OutOfRange: note}.Apply(v.Tensor)
	return c.Mark(v, outOfRange, Poison)
}

// Cast is like Convert, and reads integers as their types are printed. An i1 is true for all but zero.
// A complex number that becomes real loses its imaginary part.
func (c *Call) Cast(v Value, to *store.Type) Value {
	switch {
	case v.Elem == to:
		return v
	case to.Kind == store.ComplexType:
		return c.Complex(c.Cast(c.Real(v), to.Elem), c.Cast(c.Imag(v), to.Elem))
	case v.Elem.Kind == store.ComplexType:
		return c.Cast(c.Real(v), to)
	case to == c.Store().I1 && v.Elem.Kind == store.FloatType && !v.Format().HasSign():
		return c.Compare(v, Equal|Unequal, v) // the type has no zero
	case to == c.Store().I1:
		return c.Compare(v, Unequal, c.New(v.Elem))
	}
	return c.Convert(v, to, packed.SignOf(v.Elem), packed.SignOf(to))
}

// Bitcast reads the same bits as another type of the same width.
func (c *Call) Bitcast(v Value, to *store.Type) Value {
	c.Support(packed.IsElem(to) && to.StorageSize() == v.Elem.StorageSize() && to.BitWidth() == v.Elem.BitWidth())
	v.Elem = to
	return v
}

// Bits reads each element as a signless integer.
func (c *Call) Bits(v Value) Value {
	width := v.Elem.BitWidth()
	if v.Elem.Kind == store.ComplexType {
		width = 8 * v.Elem.StorageSize()
	}
	v.Elem = c.Store().IntType(width)
	return v
}

// NextAfter returns the float that is next to each of x, on the side of its target.
func (c *Call) NextAfter(x, target Value) Value {
	c.Support(x.Elem.Kind == store.FloatType && x.Elem == target.Elem && !x.IsWide())
	format, sign := x.Format(), int64(1)<<(x.Elem.Width-1)
	return c.Map(x.Elem, Poison, func(result packed.Tensor, i int) bool {
		from, to, bits := x.Float(i), target.Float(i), x.Int(i, packed.Unsigned)
		switch {
		case math.IsNaN(from) || math.IsNaN(to):
			bits = int64(format.FromFloat64(NaN()).Low)
		case from == to:
			bits = target.Int(i, packed.Unsigned)
		case from == 0:
			bits = target.Int(i, packed.Unsigned)&sign | 1
		case (from < to) == (from > 0):
			bits++
		case bits == sign|1 && format.HasSign() && !format.HasNegativeZero():
			bits = 0
		default:
			bits--
		}
		result.WriteInts(i, []int64{bits})
		return true
	}, x, target)
}
