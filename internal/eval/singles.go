package eval

import (
	"encoding/binary"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// An operator is one of + - * /, or 0 for any other function.
type operator byte

// applyToSingles works straight on f32 data, which most weights are. That is several times as fast as going by way of float64.
func (o operator) applyToSingles(result, x, y packed.Tensor) {
	const size = 4
	stride := func(t packed.Tensor) int {
		if t.IsSplat() {
			return 0
		}
		return size
	}
	xStride, yStride, nan := stride(x), stride(y), float32(NaN())
	for i := range result.Stored() {
		a := math.Float32frombits(binary.LittleEndian.Uint32(x.Data[i*xStride:]))
		b := math.Float32frombits(binary.LittleEndian.Uint32(y.Data[i*yStride:]))
		switch o {
		case '+':
			a += b
		case '-':
			a -= b
		case '*':
			a *= b
		default:
			a /= b
		}
		if math.IsNaN(float64(a)) {
			a = nan
		}
		binary.LittleEndian.PutUint32(result.Data[i*size:], math.Float32bits(a))
	}
}
