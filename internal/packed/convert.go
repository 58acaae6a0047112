package packed

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// A Conversion changes the element type between integers and floats, or between two complex types.
// Floats round to nearest even, a float that becomes an integer loses its fraction, and integers wrap.
type Conversion struct {
	To *store.Type
	// FromSign and ToSign say how to read the elements, where they are integers.
	FromSign, ToSign Sign
	// OutOfRange is called with the position of each stored element that the new type has no room for.
	OutOfRange func(i int)
}

// Apply converts each stored element, so a splat stays one.
func (c Conversion) Apply(t Tensor) Tensor {
	result := Tensor{c.To, t.Shape, hugepage.Make(t.Stored() * c.To.StorageSize())}
	if report := c.OutOfRange; c.To.Kind == store.ComplexType {
		c.OutOfRange = func(i int) { report(i / 2) }
	}
	from, to := t.Parts(), result.Parts()
	count := from.Stored()
	if from.IsWide() || to.IsWide() {
		for i := range count {
			c.convertOne(from, to, i)
		}
		return result
	}
	ints, floats := make([]int64, min(count, RunLen)), make([]float64, min(count, RunLen))
	isToBF16 := from.Elem.Name == "f32" && to.Elem.Name == "bf16" // the usual conversion of weights
	for at := 0; at < count; at += RunLen {
		n := min(RunLen, count-at)
		if isToBF16 && roundToBF16(to.Data[2*at:][:2*n], from.Data[4*at:][:4*n]) {
			continue
		}
		c.convertRun(from, to, at, ints[:n], floats[:n])
	}
	return result
}

// roundToBF16 rounds each f32 to its upper half. It gives up at a value whose result may not be finite.
func roundToBF16(to, from []byte) bool {
	const signBit, largest = 1 << 31, 0x7F7F0000
	for ; len(from) >= 4; to, from = to[2:], from[4:] {
		bits := binary.LittleEndian.Uint32(from)
		if bits&^signBit > largest {
			return false
		}
		justUnderHalf, isOdd := uint32(0x7FFF), bits>>16&1
		binary.LittleEndian.PutUint16(to, uint16((bits+justUnderHalf+isOdd)>>16))
	}
	return true
}

func (c Conversion) convertRun(from, to Tensor, at int, ints []int64, floats []float64) {
	// Outside these limits an element needs more care than an int64 or a float64 can give.
	least, greatest := int64(-1)<<53, int64(1)<<53
	if to.Elem.IsIntOrIndex() {
		least, greatest = rangeOf(to.Elem.BitWidth(), c.ToSign)
	}
	var hard []int
	if from.Elem.IsIntOrIndex() {
		from.ReadInts(at, ints, c.FromSign)
		for i, value := range ints {
			floats[i] = float64(value)
			if value < least || value > greatest || value < 0 && c.FromSign == Unsigned {
				floats[i] = 1
				hard = append(hard, at+i)
			}
		}
	} else {
		from.ReadFloats(at, floats)
		for i := 0; i < len(floats) && to.Elem.IsIntOrIndex(); i++ {
			if whole := math.Trunc(floats[i]); whole >= float64(least) && whole < float64(greatest) {
				ints[i] = int64(whole)
			} else {
				hard = append(hard, at+i)
			}
		}
	}
	if to.Elem.IsIntOrIndex() {
		to.WriteInts(at, ints)
	} else {
		to.WriteFloats(at, floats, c.OutOfRange)
	}
	for _, i := range hard {
		c.convertOne(from, to, i)
	}
}

// rangeOf returns the limits of an integer type, cut to those of an int64.
func rangeOf(width int, sign Sign) (least, greatest int64) {
	if sign == Signed {
		return math.MinInt64 >> (64 - width), math.MaxInt64 >> (64 - width)
	}
	return 0, math.MaxInt64 >> max(63-width, 0)
}

// convertOne converts element i exactly, whatever the types.
func (c Conversion) convertOne(from, to Tensor, i int) {
	value, outOfRange := from.Exact(i, c.FromSign), true
	if !to.Elem.IsIntOrIndex() {
		outOfRange = to.SetBigFloat(i, value)
	} else if value != nil && !value.IsInf() {
		whole, _ := value.Int(nil)
		to.SetBigInt(i, whole)
		outOfRange = !Fits(whole, to.Elem.BitWidth(), c.ToSign)
	}
	if outOfRange {
		c.OutOfRange(i)
	}
}

// Exact returns element i of integers or floats, or nil for a NaN.
func (t Tensor) Exact(i int, sign Sign) *big.Float {
	if t.Elem.IsIntOrIndex() {
		return new(big.Float).SetInt(t.ReadBigInt(new(big.Int), i, sign))
	}
	return t.BigFloat(i)
}
