package arith

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyWidening(op store.Op) error {
	return checkCast(op, "the result must be wider", func(from, to *store.Type) bool { return from.Width < to.Width })
}

func verifyNarrowing(op store.Op) error {
	return checkCast(op, "the result must be narrower", func(from, to *store.Type) bool { return from.Width > to.Width })
}

func verifyBitcast(op store.Op) error {
	return checkCast(op, "both must have the same width", func(from, to *store.Type) bool { return from.Width == to.Width })
}

func verifyIndexCast(op store.Op) error {
	return checkCast(op, "one must be 'index' and the other an integer", func(from, to *store.Type) bool { return from.Kind != to.Kind })
}

// checkCast applies fits to the element types, whose kinds the definition has checked.
func checkCast(op store.Op, rule string, fits func(from, to *store.Type) bool) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if !common.CompatibleShapes(from, to) {
		return common.CannotCast(from, to, "both must have the same shape")
	}
	if !fits(from.ElemOrSelf(), to.ElemOrSelf()) {
		return common.CannotCast(from, to, rule)
	}
	return nil
}
