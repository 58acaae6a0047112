package packed

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// RunLen is a number of elements to read at a time that fits in the processor's first cache.
const RunLen = 512

// A Sign says how to read the bits of an integer.
type Sign bool

// The two readings.
const (
	Signed   Sign = true
	Unsigned Sign = false
)

// SignOf returns how the integers of a type are printed: signed, unless it is unsigned or i1.
func SignOf(t *store.Type) Sign {
	return t.Sign == store.Signed || t.Sign == store.Signless && t.BitWidth() > 1
}

// IsWide reports whether the elements have more than 64 bits, so that they must be read one by one as big numbers.
func (t Tensor) IsWide() bool { return t.Elem.BitWidth() > 64 }

// Format returns the layout of float elements.
func (t Tensor) Format() *apfloat.Format { return apfloat.ByName(t.Elem.Name) }

func fill[T int64 | float64](run []T) {
	for i := range run {
		run[i] = run[0]
	}
}

// ReadInts fills run with the bits of the elements from a position on. They are not wide, and may be floats.
func (t Tensor) ReadInts(from int, run []int64, sign Sign) {
	if len(run) == 0 {
		return
	}
	if t.IsSplat() && (from > 0 || len(run) > 1) {
		t.ReadInts(0, run[:1], sign)
		fill(run)
		return
	}
	size := t.Elem.StorageSize()
	data := t.Data[from*size:][:len(run)*size]
	switch size {
	case 1:
		for i := range run {
			run[i] = int64(data[i])
		}
	case 2:
		for i := range run {
			run[i] = int64(binary.LittleEndian.Uint16(data[2*i:]))
		}
	case 4:
		for i := range run {
			run[i] = int64(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case 8:
		for i := range run {
			run[i] = int64(binary.LittleEndian.Uint64(data[8*i:]))
		}
	default:
		for i := range run {
			var word [8]byte
			copy(word[:], data[i*size:][:size])
			run[i] = int64(binary.LittleEndian.Uint64(word[:]))
		}
	}
	if spare := uint(64-t.Elem.BitWidth()) & 63; sign == Signed && spare > 0 {
		for i, bits := range run {
			run[i] = bits << spare >> spare
		}
	}
}

// WriteInts sets the bits of the elements from a position on, and drops those past their width.
func (t Tensor) WriteInts(from int, run []int64) {
	size, mask := t.Elem.StorageSize(), uint64(math.MaxUint64)>>(64-t.Elem.BitWidth())
	data := t.Data[from*size:][:len(run)*size]
	switch size {
	case 1:
		for i, bits := range run {
			data[i] = byte(uint64(bits) & mask)
		}
	case 2:
		for i, bits := range run {
			binary.LittleEndian.PutUint16(data[2*i:], uint16(uint64(bits)&mask))
		}
	case 4:
		for i, bits := range run {
			binary.LittleEndian.PutUint32(data[4*i:], uint32(uint64(bits)&mask))
		}
	case 8:
		for i, bits := range run {
			binary.LittleEndian.PutUint64(data[8*i:], uint64(bits)&mask)
		}
	default:
		for i, bits := range run {
			var word [8]byte
			binary.LittleEndian.PutUint64(word[:], uint64(bits)&mask)
			copy(data[i*size:][:size], word[:])
		}
	}
}

// inPlace views a run of floats as their bits.
func inPlace(run []float64) []int64 {
	return unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(run))), len(run))
}

// ReadFloats fills run with the elements from a position on, which are not wide.
func (t Tensor) ReadFloats(from int, run []float64) {
	switch {
	case t.IsSplat() && (from > 0 || len(run) > 1):
		t.ReadFloats(0, run[:1])
		fill(run)
	case t.Elem.Width == 32:
		data := t.Data[4*from:][:4*len(run)]
		for i := range run {
			run[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
		}
	case t.Elem.Width == 64:
		t.ReadInts(from, inPlace(run), Unsigned)
	default:
		t.ReadInts(from, inPlace(run), Unsigned)
		t.Format().Float64s(run, inPlace(run))
	}
}

// WriteFloats sets the elements from a position on to the nearest values, and spoils run. It calls outOfRange with the
// position of each element whose value is too large, or of a sort that the type lacks.
func (t Tensor) WriteFloats(from int, run []float64, outOfRange func(i int)) {
	if t.Elem.Width == 32 && writeSingles(t.Data[4*from:][:4*len(run)], run) {
		return
	}
	if t.Elem.Width < 64 {
		t.Format().FromFloat64s(inPlace(run), run, func(i int) { outOfRange(from + i) })
	}
	t.WriteInts(from, inPlace(run))
}

// writeSingles leaves the rounding to the processor. It gives up at a value that is not finite as an f32.
func writeSingles(data []byte, run []float64) bool {
	for i, value := range run {
		if !(math.Abs(value) <= math.MaxFloat32) {
			return false
		}
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(float32(value)))
	}
	return true
}

// Int returns element i, which is not wide.
func (t Tensor) Int(i int, sign Sign) int64 {
	var run [1]int64
	t.ReadInts(i, run[:], sign)
	return run[0]
}

// Float returns the float64 that is nearest to element i.
func (t Tensor) Float(i int) float64 { return t.Format().Float64(t.FloatBits(i)) }

// Complex returns element i, whose parts are floats that are not wide.
func (t Tensor) Complex(i int) complex128 {
	var parts [2]float64
	Tensor{Elem: t.Elem.Elem, Data: t.Bytes(i)}.ReadFloats(0, parts[:])
	return complex(parts[0], parts[1])
}

// SetComplex sets element i to the nearest value.
func (t Tensor) SetComplex(i int, value complex128) {
	Tensor{Elem: t.Elem.Elem, Data: t.Bytes(i)}.WriteFloats(0, []float64{real(value), imag(value)}, func(int) {})
}

// ReadBigInt sets value to element i, of any width, and returns it.
func (t Tensor) ReadBigInt(value *big.Int, i int, sign Sign) *big.Int {
	switch {
	case t.IsWide():
	case sign == Signed:
		return value.SetInt64(t.Int(i, sign))
	default:
		return value.SetUint64(uint64(t.Int(i, sign)))
	}
	bigEndian := slices.Clone(t.Bytes(i))
	slices.Reverse(bigEndian)
	value.SetBytes(bigEndian)
	if width := t.Elem.BitWidth(); sign == Signed && value.Bit(width-1) == 1 {
		value.Sub(value, powerOfTwo(width))
	}
	return value
}

// SetBigInt sets element i to the low bits of value.
func (t Tensor) SetBigInt(i int, value *big.Int) {
	if !t.IsWide() && value.IsInt64() {
		t.WriteInts(i, []int64{value.Int64()})
		return
	}
	mask := powerOfTwo(t.Elem.BitWidth())
	mask.Sub(mask, big.NewInt(1))
	slices.Reverse(mask.And(mask, value).FillBytes(t.Bytes(i)))
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// Fits reports whether an integer of that width has the value.
func Fits(value *big.Int, width int, sign Sign) bool {
	switch {
	case sign == Unsigned:
		return value.Sign() >= 0 && value.BitLen() <= width
	case value.Sign() < 0 && value.BitLen() == width:
		return int(value.TrailingZeroBits()) == width-1
	}
	return value.BitLen() < width
}

// FloatBits returns the bits of element i, of any float type.
func (t Tensor) FloatBits(i int) apfloat.Bits {
	var words [16]byte
	copy(words[:], t.Bytes(i))
	return apfloat.Bits{Low: binary.LittleEndian.Uint64(words[:]), High: binary.LittleEndian.Uint64(words[8:])}
}

// SetFloatBits sets the bits of element i.
func (t Tensor) SetFloatBits(i int, bits apfloat.Bits) {
	var words [16]byte
	binary.LittleEndian.PutUint64(words[:], bits.Low)
	binary.LittleEndian.PutUint64(words[8:], bits.High)
	copy(t.Bytes(i), words[:])
}

// BigFloat returns the exact value of element i, or nil for a NaN.
func (t Tensor) BigFloat(i int) *big.Float { return t.Format().BigFloat(t.FloatBits(i)) }

// SetBigFloat sets element i to the nearest value, where nil is a NaN, and reports whether that was out of range.
func (t Tensor) SetBigFloat(i int, value *big.Float) (outOfRange bool) {
	bits, outOfRange := t.Format().FromBigFloat(value)
	t.SetFloatBits(i, bits)
	return outOfRange
}
