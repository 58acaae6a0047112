package affine

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// compute applies an operator, and reports whether it is defined there.
func compute(kind Kind, a, b int64) (int64, bool) {
	quotient := float64(a) / float64(b)
	switch kind {
	case Add:
		return a + b, true
	case Mul:
		return a * b, true
	case Mod:
		return a - b*int64(math.Floor(quotient)), b > 0
	case FloorDiv:
		return int64(math.Floor(quotient)), b != 0
	}
	return int64(math.Ceil(quotient)), b != 0
}

// valueOf gives the dimensions and symbols fixed values.
func valueOf(e *Expr) int64 {
	switch e.Kind {
	case Constant:
		return e.Value
	case Dim:
		return 12*e.Value - 7
	case Symbol:
		return 2*e.Value + 3
	}
	value, _ := compute(e.Kind, valueOf(e.Left), valueOf(e.Right))
	return value
}

func TestSimplifyingKeepsTheValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		pool := []*Expr{DimAt(0), DimAt(1), SymbolAt(0), SymbolAt(1), Const(-2), Const(-1), Const(0), Const(2), Const(4)}
		for range 20 {
			kind, left, right := Add+Kind(random.IntN(5)), pool[random.IntN(len(pool))], pool[random.IntN(len(pool))]
			if want, ok := compute(kind, valueOf(left), valueOf(right)); ok && (kind == Add || right.IsSymbolic()) {
				built := Binary(kind, left, right)
				require.Equal(t, want, valueOf(built), &Map{Results: []*Expr{{Kind: kind, Left: left, Right: right}, built}})
				pool = append(pool, built)
			}
		}
	}
}

func TestConstantsThatOverflowStayUnfolded(t *testing.T) {
	require.Equal(t, Add, Binary(Add, Const(math.MaxInt64), Const(1)).Kind)
	require.Equal(t, Mul, Binary(Mul, Const(math.MinInt64), Const(-1)).Kind)
	require.Equal(t, FloorDiv, Binary(FloorDiv, Const(math.MinInt64), Const(-1)).Kind)
}
