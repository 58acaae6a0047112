package eval

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// MatMul takes values of the shapes [batch, m, k] and [batch, n, k], and returns the sums of products over k as [batch, m, n].
// Floats of up to 64 bits are summed as float64, and rounded once.
func (c *Call) MatMul(x, y Value, elem *store.Type) Value {
	c.Require(x.Shape[0] == y.Shape[0] && x.Shape[2] == y.Shape[2])
	c.Support(!x.HasPoison() && !y.HasPoison() && (!elem.IsIntOrIndex() || x.Elem.IsIntOrIndex() && y.Elem.IsIntOrIndex()))
	shape := []int64{x.Shape[0], x.Shape[1], y.Shape[1]}
	if x.Len() == 0 || y.Len() == 0 {
		return c.Fill(c.Number(elem, 0), shape)
	}
	if row := (View{Shape: []int64{1, 1, x.Shape[2]}}); x.IsSplat() && y.IsSplat() && packed.Count(shape) > 1 {
		return c.Fill(c.Reshape(c.MatMul(c.Read(x, row), c.Read(y, row), elem)), shape)
	}
	c.Afford(packed.Count(append(shape, x.Shape[2])) <= c.Steps)
	switch {
	case elem.Kind == store.ComplexType && elem.Elem.Kind == store.FloatType:
		return c.complexMatMul(x, y, elem.Elem)
	case elem.BitWidth() > 64 || elem.Kind == store.ComplexType:
		return c.matMulByElements(c.Cast(x, elem), c.Cast(y, elem), shape)
	case elem.Kind == store.FloatType:
		result := c.New(elem, shape...)
		outOfRange := c.overflow(&result)
		write := func(at int, sums []float64) { result.WriteFloats(at, sums, outOfRange) }
		sumProducts(c, c.asFloats(x), c.asFloats(y), packed.Tensor.ReadFloats, write)
		return result
	}
	result := c.New(c.Store().I64, shape...)
	read := func(t packed.Tensor, at int, run []int64) { t.ReadInts(at, run, packed.SignOf(elem)) }
	sumProducts(c, c.Cast(x, elem), c.Cast(y, elem), read, result.WriteInts)
	return c.Cast(result, elem)
}

func (c *Call) asFloats(v Value) Value {
	if v.Elem.Kind == store.FloatType && !v.IsWide() {
		return v
	}
	return c.Cast(v, c.Store().F64)
}

func sumProducts[T int64 | float64](c *Call, x, y Value, read func(packed.Tensor, int, []T), write func(at int, sums []T)) {
	c.Reserve(y.Len() / y.Shape[0])
	m, n, k := int(x.Shape[1]), int(y.Shape[1]), int(x.Shape[2])
	row, columns, sums := make([]T, k), make([]T, n*k), make([]T, n)
	for i := range int(x.Shape[0]) * m {
		c.spend(int64(n), int64(k))
		if i%m == 0 {
			read(y.Tensor, i/m*n*k, columns)
		}
		read(x.Tensor, i*k, row)
		for j := range sums {
			var sum T
			for l, factor := range columns[j*k:][:k] {
				sum += T(row[l] * factor) //nolint:unconvert // it keeps a processor from fusing the two
			}
			sums[j] = sum
		}
		write(i*n, sums)
	}
}

func (c *Call) complexMatMul(x, y Value, part *store.Type) Value {
	parts := c.Concat(2, c.Real(x), c.Imag(x))
	re := c.MatMul(parts, c.Concat(2, c.Real(y), c.Neg(c.Imag(y))), part)
	return c.Complex(re, c.MatMul(parts, c.Concat(2, c.Imag(y), c.Real(y)), part))
}

func (c *Call) matMulByElements(x, y Value, shape []int64) Value {
	sum := c.Number(x.Elem, 0)
	factors := func(v Value, dim, l int64) Value {
		return c.Broadcast(c.Reshape(c.SliceDim(v, 2, l, 1), v.Shape[:2]...), shape, []int64{0, dim})
	}
	for l := range x.Shape[2] {
		c.spend(1, stepsPerOp)
		sum = c.Apply(Add, sum, c.Apply(Mul, factors(x, 1, l), factors(y, 2, l)))
	}
	return sum
}
