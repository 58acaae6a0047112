package vector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyLoad(op store.Op) error {
	return checkAccess(op.Operand(0).Type(), op.NumOperands()-1, op.Result(0).Type())
}

func verifyStore(op store.Op) error {
	return checkAccess(op.Operand(1).Type(), op.NumOperands()-2, op.Operand(0).Type())
}

func checkAccess(base *store.Type, indices int, value *store.Type) error {
	isOneElement := !value.IsScalable() && value.NumElements() == 1
	if !isOneElement && !isLastContiguous(base) {
		return fmt.Errorf("expected a stride of 1 in the last dimension of '%s'", base)
	}
	if len(base.Shape) < len(value.Shape) && base.Elem.Kind != store.VectorType {
		return fmt.Errorf("expected a memref with at least the rank of '%s', but found '%s'", value, base)
	}
	if elem := base.ElemOrSelf(); elem.Kind == store.VectorType {
		return cmp.Or(common.CheckIndices(base, indices), common.CheckType("the vector", value, elem))
	}
	return cmp.Or(common.CheckIndices(base, indices), common.CheckSameElem(base, value))
}

// verifyMaskedAccess checks an op whose operands are a base, its indices, perhaps a vector of offsets, a mask and a vector.
func verifyMaskedAccess(op store.Op) error {
	base, indices := op.Operand(0).Type(), op.OperandGroup(1).Len()
	value := op.Operand(op.NumOperands() - 1).Type()
	fits := func(t *store.Type) bool { return slices.Equal(t.Shape, value.Shape) }
	if op.Is("vector.expandload") || op.Is("vector.compressstore") {
		fits = func(t *store.Type) bool { return common.SizeAt(t, 0) == common.SizeAt(value, 0) }
	}
	for _, lanes := range op.Operands().From(1 + indices).All() {
		if t := lanes.Type(); !fits(t) {
			return fmt.Errorf("expected the mask and any offsets to have the shape of '%s', but found '%s'", value, t)
		}
	}
	return cmp.Or(common.CheckIndices(base, indices), common.CheckSameElem(base, value))
}

func verifyMaskedLoad(op store.Op) error {
	passthru := op.Operand(op.NumOperands() - 1)
	return cmp.Or(common.CheckType("the value to pass through", passthru.Type(), op.Result(0).Type()), verifyMaskedAccess(op))
}

// effectsOn returns the effects of a transfer, which has none if operand base is a tensor.
func effectsOn(base int, effects ods.Effects) func(store.Op) ods.Effects {
	return func(op store.Op) ods.Effects {
		if base < op.NumOperands() && op.Operand(base).Type().Kind == store.TensorType {
			return 0
		}
		return effects
	}
}

func isLastContiguous(t *store.Type) bool {
	if t.Layout == nil {
		return true
	}
	layout, known := common.LayoutOf(t, nil)
	return !known || len(layout.Strides) == 0 || layout.Strides[len(layout.Strides)-1] == 1
}

func verifyTypeCast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch {
	case from.MemorySpace != to.MemorySpace || from.Elem.ElemOrSelf() != to.Elem.ElemOrSelf():
		return common.CannotCast(from, to, "both must have the same scalar type and memory space")
	case !slices.Equal(slices.Concat(from.Shape, from.Elem.Shape), slices.Concat(to.Shape, to.Elem.Shape)):
		return common.CannotCast(from, to, "both must have the same sizes, counting those of their elements")
	}
	return nil
}
