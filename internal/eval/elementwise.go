package eval

import (
	"math"
	"math/big"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Function takes one number or two of one type, and gives another. With one, y is x.
// It has a field for each sort of number, which is nil if it does not take those.
type Function struct {
	// Int sets z to the result before it is wrapped to the width, or returns false for the Fault.
	Int   func(z, x, y *big.Int, width int) bool
	Fault Fault
	// Wrapping is a quicker Int for up to 64 bits, for a function that has no faults.
	Wrapping func(x, y int64) int64
	// Real serves the floats of up to 64 bits. A float64 has over twice the digits of the others, so rounding twice is harmless.
	Real func(x, y float64) float64
	// Wide sets z for the wider floats. It is not called where the result is a NaN.
	Wide func(z, x, y *big.Float)
	// Complex is only given finite numbers.
	Complex func(x, y complex128) complex128
	// ByParts is set if the two parts of a complex result follow from those of the operands.
	ByParts bool

	operator operator
}

// result returns room for an elementwise result. It is a splat if the operands are, and poison wherever one of them is.
// A scalar operand stands for each element.
func (c *Call) result(elem *store.Type, operands ...Value) Value {
	var shape []int64
	isUniform := true
	for _, v := range operands {
		c.Support(v.Elem != nil)
		if len(v.Shape) > 0 {
			c.Require(shape == nil || slices.Equal(shape, v.Shape))
			shape = v.Shape
		}
		isUniform = isUniform && v.isUniform()
	}
	result := Value{Tensor: packed.NewSplat(elem, shape)}
	if !isUniform {
		result = c.New(elem, shape...)
	}
	c.spend(int64(result.Stored()), stepsPerElement)
	for _, v := range operands {
		for i := 0; v.Poison != nil && i < result.Stored(); i++ {
			if v.IsPoison(i) {
				c.fail(&result, i, Poison)
			}
		}
	}
	return result
}

// Map returns a value whose elements set computes one by one, from those of the operands. It returns false for the fault.
func (c *Call) Map(elem *store.Type, fault Fault, set func(result packed.Tensor, i int) bool, operands ...Value) Value {
	result := c.result(elem, operands...)
	for i := range result.Stored() {
		c.spend(1, stepsPerBigInt)
		if !set(result.Tensor, i) {
			c.fail(&result, i, fault)
		}
	}
	return result
}

// eachRun calls do for each stretch of a result's stored elements, with room for as many of each of two operands.
func eachRun[T int64 | float32 | float64](c *Call, result Value, do func(at int, xs, ys []T)) {
	count := result.Stored()
	room := make([]T, 2*min(count, packed.RunLen))
	for at := 0; at < count; at += packed.RunLen {
		n := min(packed.RunLen, count-at)
		do(at, room[:n], room[n:2*n])
		if at%stepsPerPoll == packed.RunLen {
			c.poll()
		}
	}
}

// Apply computes a function on each element of one operand or two. Integers are read as their type is printed.
func (c *Call) Apply(f Function, operands ...Value) Value {
	x, y := operands[0], operands[len(operands)-1]
	c.Support(x.Elem != nil && x.Elem == y.Elem)
	switch {
	case x.Elem.IsIntOrIndex():
		return c.ApplyAs(packed.SignOf(x.Elem), f, x, y)
	case x.Elem.Kind == store.ComplexType && f.ByParts:
		return c.Complex(c.Apply(f, c.Real(x), c.Real(y)), c.Apply(f, c.Imag(x), c.Imag(y)))
	case x.Elem.Kind == store.ComplexType:
		return c.applyToComplex(f, x, y)
	case x.IsWide():
		c.Support(f.Wide != nil)
		return c.exactly(func(v []float64) float64 { return f.Real(v[0], v[1]) }, func(z *big.Float, v []*big.Float) { f.Wide(z, v[0], v[1]) }, x, y)
	}
	c.Support(f.Real != nil)
	result := c.result(x.Elem, x, y)
	if f.operator != 0 && fitsInSingle(x.Elem) {
		eachRun(c, result, func(at int, xs, ys []float32) {
			readSingles(x.Tensor, at, xs)
			readSingles(y.Tensor, at, ys)
			f.operator.apply(xs, ys)
			writeSingles(result.Tensor, at, xs)
		})
		return result
	}
	outOfRange, nan := c.overflow(&result), NaN()
	eachRun(c, result, func(at int, xs, ys []float64) {
		x.ReadFloats(at, xs)
		y.ReadFloats(at, ys)
		for i := range xs {
			xs[i] = f.Real(xs[i], ys[i])
			if math.IsNaN(xs[i]) {
				xs[i] = nan
			}
		}
		result.WriteFloats(at, xs, outOfRange)
	})
	return result
}

// NaN returns the one NaN that arithmetic gives. Processors differ in theirs.
func NaN() float64 { return math.Float64frombits(0x7FF8 << 48) }

// ApplyAs is like Apply for integers, which it reads with that sign.
func (c *Call) ApplyAs(sign packed.Sign, f Function, operands ...Value) Value {
	x, y := operands[0], operands[len(operands)-1]
	c.Support(x.Elem == y.Elem && x.Elem.IsIntOrIndex())
	if f.Wrapping != nil && !x.IsWide() {
		result := c.result(x.Elem, x, y)
		eachRun(c, result, func(at int, xs, ys []int64) {
			x.ReadInts(at, xs, sign)
			y.ReadInts(at, ys, sign)
			for i := range xs {
				xs[i] = f.Wrapping(xs[i], ys[i])
			}
			result.WriteInts(at, xs)
		})
		return result
	}
	c.Support(f.Int != nil)
	width := x.Elem.BitWidth()
	var a, b, z big.Int
	return c.Map(x.Elem, f.Fault, func(result packed.Tensor, i int) bool {
		if words := int64(width / 64); words > 1 {
			c.spend(words*words, int64(width)) // as a power takes
		}
		x.ReadBigInt(&a, i, sign)
		y.ReadBigInt(&b, i, sign)
		if f.Fault == Trap && y.IsPoison(i) || !f.Int(&z, &a, &b, width) {
			return false
		}
		result.SetBigInt(i, &z)
		return true
	}, x, y)
}

// Select takes each element from one of two values. The other may be poison there.
func (c *Call) Select(condition, yes, no Value) Value {
	c.Support(yes.Elem != nil && yes.Elem == no.Elem)
	if len(condition.Shape) == 0 && !c.ignoresShapes && !condition.HasPoison() && len(yes.Shape) == len(no.Shape) {
		if condition.Data[0] != 0 {
			return yes
		}
		return no
	}
	choices := [2]Value{no, yes}
	// Where the choices are poison is left to the loop, which needs room for each element.
	for i, v := range choices {
		if len(v.Poison) > 1 {
			c.reserveElements(v.Elem, v.Len())
			choices[i].Tensor = v.Expanded()
		}
	}
	result := c.result(yes.Elem, condition, Value{Tensor: choices[0].Tensor}, Value{Tensor: choices[1].Tensor})
	for i := range result.Stored() {
		chosen := &choices[condition.Bytes(i)[0]]
		copy(result.Bytes(i), chosen.Bytes(i))
		if chosen.IsPoison(i) {
			c.fail(&result, i, Poison)
		}
	}
	return result
}
