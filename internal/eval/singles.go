package eval

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file computes + - * / in float32 on the usual types of weights, which is several times as fast as the general way.
// A float32 has over twice the digits of an f16 or a bf16, so rounding twice is harmless.

// An operator is one of + - * /, or 0 for any other function.
type operator byte

// The bits of a float32, and how an f16 differs from it.
const (
	singleSign     = 1 << 31
	singleInfinity = 0x7F800000
	singleNaN      = 0x7FC00000

	halfInfinity    = 0x7C00
	halfNaN         = 0x7E00
	halfLeastNormal = 0x0400
	halfFewerBits   = 13
	halfLowerBias   = (127 - 15) << 23
)

func fitsInSingle(t *store.Type) bool { return t.Name == "f32" || t.Name == "bf16" || t.Name == "f16" }

// apply leaves the results in xs.
func (o operator) apply(xs, ys []float32) {
	xs = xs[:len(ys)]
	switch o {
	case '+':
		for i, y := range ys {
			xs[i] += y
		}
	case '-':
		for i, y := range ys {
			xs[i] -= y
		}
	case '*':
		for i, y := range ys {
			xs[i] *= y
		}
	default:
		for i, y := range ys {
			xs[i] /= y
		}
	}
}

// readSingles fills run with the elements from a position on.
func readSingles(t packed.Tensor, from int, run []float32) {
	if t.IsSplat() {
		value := float32(t.Float(0))
		for i := range run {
			run[i] = value
		}
		return
	}
	switch t.Elem.Name {
	case "f32":
		data := elements[[4]byte](t)[from:][:len(run)]
		for i := range run {
			run[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[i][:]))
		}
	case "bf16":
		data := elements[[2]byte](t)[from:][:len(run)]
		for i := range run {
			run[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[i][:])) << 16)
		}
	default:
		data, values := elements[[2]byte](t)[from:][:len(run)], halves()
		for i := range run {
			run[i] = values[binary.LittleEndian.Uint16(data[i][:])]
		}
	}
}

// writeSingles sets the elements from a position on to the nearest values.
func writeSingles(t packed.Tensor, from int, run []float32) {
	switch t.Elem.Name {
	case "f32":
		data := elements[[4]byte](t)[from:][:len(run)]
		for i, value := range run {
			binary.LittleEndian.PutUint32(data[i][:], singleBits(value))
		}
	case "bf16":
		data := elements[[2]byte](t)[from:][:len(run)]
		for i, value := range run {
			binary.LittleEndian.PutUint16(data[i][:], uint16(dropBits(singleBits(value), 16)))
		}
	default:
		writeHalves(elements[[2]byte](t)[from:][:len(run)], run)
	}
}

// singleBits gives every NaN the same bits.
func singleBits(value float32) uint32 {
	if bits := math.Float32bits(value); bits&^singleSign <= singleInfinity {
		return bits
	}
	return singleNaN
}

// dropBits rounds to nearest, and a tie to even.
func dropBits(bits uint32, count uint) uint32 {
	return (bits + 1<<(count-1) - 1 + bits>>count&1) >> count
}

// halves holds the value of each f16.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	values, format := new([1 << 16]float32), apfloat.ByName("f16")
	for bits := range values {
		values[bits] = float32(format.Float64(apfloat.Bits{Low: uint64(bits)}))
	}
	return values
})

func writeHalves(data [][2]byte, run []float32) {
	const leastNormal, pastLargest = halfLeastNormal<<halfFewerBits + halfLowerBias, halfInfinity<<halfFewerBits + halfLowerBias
	for i, value := range run[:len(data)] {
		half, size := math.Float32bits(value)&singleSign>>16, math.Float32bits(value)&^singleSign
		switch {
		case size-leastNormal < pastLargest-leastNormal:
			half |= dropBits(size-halfLowerBias, halfFewerBits)
		case size < leastNormal: // the last bit of 0.5 is worth the least subnormal f16, so the sum rounds to one of those
			half |= math.Float32bits(math.Float32frombits(size) + 0.5)
		case size > singleInfinity:
			half = halfNaN
		default:
			half |= halfInfinity
		}
		binary.LittleEndian.PutUint16(data[i][:], uint16(half))
	}
}
