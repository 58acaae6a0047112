package stablehlo

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// bitsOf returns the width of an element that is not quantized.
func bitsOf(elem *store.Type) int64 {
	if elem.Kind == store.ComplexType {
		return 2 * bitsOf(elem.Elem)
	}
	return int64(elem.BitWidth())
}

// verifyBitcast checks that the bits add up: the narrower elements have one more dimension, which fills a wider one.
func verifyBitcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if (from.Elem.Kind == store.ComplexType) != (to.Elem.Kind == store.ComplexType) {
		return common.CannotCast(from, to, "both or neither must be complex")
	}
	wide, narrow := from, to
	if bitsOf(wide.Elem) < bitsOf(narrow.Elem) {
		wide, narrow = to, from
	}
	if from.Unranked || to.Unranked || hlo.IsQuantized(from) || hlo.IsQuantized(to) || bitsOf(narrow.Elem) == 0 {
		return nil
	}
	shape, wideBits, narrowBits := wide.Shape, bitsOf(wide.Elem), bitsOf(narrow.Elem)
	if wideBits%narrowBits != 0 {
		return common.CannotCast(from, to, "one element's width must be a multiple of the other's")
	}
	if wideBits > narrowBits {
		shape = append(slices.Clone(shape), wideBits/narrowBits)
	}
	return common.CheckShape("the side with the narrower elements", narrow, shape...)
}
