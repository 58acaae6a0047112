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
	if elem := base.ElemOrSelf(); elem.Kind == store.VectorType {
		return cmp.Or(common.CheckIndices(base, indices), common.CheckType("the vector", value, elem))
	}
	return cmp.Or(common.CheckIndices(base, indices), common.CheckSameElem(base, value))
}

// verifyMaskedAccess checks an op whose operands are a base, its indices, perhaps a vector of offsets, a mask and a vector.
func verifyMaskedAccess(op store.Op) error {
	base, indices := op.Operand(0).Type(), op.OperandGroup(1).Len()
	value := op.Operand(op.NumOperands() - 1).Type()
	compared := len(value.Shape)
	if op.Is("vector.expandload") || op.Is("vector.compressstore") {
		compared = min(compared, 1)
	}
	for _, lanes := range op.Operands().From(1 + indices).All() {
		if t := lanes.Type(); len(t.Shape) < compared || !slices.Equal(t.Shape[:compared], value.Shape[:compared]) {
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
