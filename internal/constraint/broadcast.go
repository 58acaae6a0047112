package constraint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Broadcast returns the shape to which two shapes broadcast when their last dimensions are lined up,
// and false if they cannot. A dynamic size is taken to fit.
func Broadcast(a, b []int64) ([]int64, bool) {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := slices.Clone(a)
	shared := shape[len(a)-len(b):]
	for i, size := range b {
		switch {
		case size == 1 || size == shared[i]:
		case shared[i] == 1 || shared[i] == store.Dynamic:
			shared[i] = size
		case size != store.Dynamic:
			return nil, false
		}
	}
	return shape, true
}
