package eval

import (
	"math/cmplx"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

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

func (c *Call) applyToComplex(f Function, x, y Value) Value {
	c.Support(f.Complex != nil && x.Elem.Elem.Kind == store.FloatType && !x.Parts().IsWide())
	return c.Map(x.Elem, Unspecified, func(result packed.Tensor, i int) bool {
		a, b := x.Complex(i), y.Complex(i)
		z := f.Complex(a, b)
		result.SetComplex(i, z)
		// No standard says what becomes of infinities and NaNs here.
		return isFinite(a) && isFinite(b) && isFinite(z)
	}, x, y)
}

func isFinite(z complex128) bool { return !cmplx.IsInf(z) && !cmplx.IsNaN(z) }
