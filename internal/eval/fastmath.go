package eval

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// FastMath is a set of the flags in an #arith.fastmath.
type FastMath int64

// The flags, in the order of their bits.
const (
	Reassociate FastMath = 1 << iota
	NoNaNs
	NoInfinities
	NoSignedZeros
	Reciprocal
	Contract
	Approximate
)

// FastMathOf returns the flags in an op's dictionary.
func FastMathOf(attrs *store.Attr) FastMath {
	if flags := attrs.Get("fastmath"); flags.Is("arith.fastmath") {
		return FastMath(flags.Elems[0].Int)
	}
	return 0
}
