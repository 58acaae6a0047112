package eval

import (
	"math"
	"math/big"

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

// Real returns the real parts of complex numbers, and any other numbers themselves.
func (c *Call) Real(v Value) Value {
	if v.Elem.Kind != store.ComplexType {
		return v
	}
	return c.part(v, 0)
}

// Imag returns the imaginary parts of complex numbers, and zeros for any others.
func (c *Call) Imag(v Value) Value {
	if v.Elem.Kind != store.ComplexType {
		return c.result(v.Elem, v)
	}
	return c.part(v, 1)
}

func (c *Call) part(v Value, which int) Value {
	result := c.result(v.Elem.Elem, v)
	for i := range result.Stored() {
		copy(result.Bytes(i), v.Bytes(i)[which*result.Elem.StorageSize():])
	}
	return result
}

// Complex joins real and imaginary parts.
func (c *Call) Complex(re, im Value) Value {
	c.Support(re.Elem == im.Elem && re.Elem.Kind != store.ComplexType)
	result := c.result(c.Store().Type(&store.Type{Kind: store.ComplexType, Elem: re.Elem}), re, im)
	for i := range result.Stored() {
		n := copy(result.Bytes(i), re.Bytes(i))
		copy(result.Bytes(i)[n:], im.Bytes(i))
	}
	return result
}

// Neg negates any numbers.
func (c *Call) Neg(x Value) Value {
	switch {
	case x.Elem.Kind == store.ComplexType:
		return c.Complex(c.Neg(c.Real(x)), c.Neg(c.Imag(x)))
	case x.Elem.IsIntOrIndex() || !x.Format().HasNegativeZero():
		return c.Apply(Function{Int: total(func(z, x, _ *big.Int) *big.Int { return z.Neg(x) }), Real: func(x, _ float64) float64 { return -x }}, x)
	}
	return c.Bitcast(c.Apply(Xor, c.Bits(x), c.signBit(x.Elem)), x.Elem)
}

// Abs returns the sizes of any numbers. The least signed integer stays as it is.
func (c *Call) Abs(x Value) Value {
	switch x.Elem.Kind {
	case store.ComplexType:
		return c.Apply(Function{Real: math.Hypot}, c.Real(x), c.Imag(x))
	case store.FloatType:
		return c.CopySign(x, c.Number(x.Elem, 1))
	}
	return c.Apply(Function{Int: total(func(z, x, _ *big.Int) *big.Int { return z.Abs(x) })}, x)
}

// CopySign gives floats the signs of others. Like Neg and Abs, it changes no other bit of a NaN.
func (c *Call) CopySign(x, signs Value) Value {
	if !x.Format().HasNegativeZero() {
		return c.Apply(Function{Real: math.Copysign}, x, signs)
	}
	flips := c.Apply(And, c.Apply(Xor, c.Bits(x), c.Bits(signs)), c.signBit(x.Elem))
	return c.Bitcast(c.Apply(Xor, c.Bits(x), flips), x.Elem)
}

func (c *Call) signBit(float *store.Type) Value { return c.Bits(c.Number(float, math.Copysign(0, -1))) }

// NextAfter returns the float that is next to each of x, on the side of its target.
func (c *Call) NextAfter(x, target Value) Value {
	c.Support(x.Elem.Kind == store.FloatType && x.Elem == target.Elem && !x.IsWide() && x.Format().HasSign())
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
		case bits == sign|1 && !format.HasNegativeZero():
			bits = 0
		default:
			bits--
		}
		result.WriteInts(i, []int64{bits})
		return true
	}, x, target)
}
