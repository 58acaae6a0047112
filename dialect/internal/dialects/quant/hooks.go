// Package quant holds what the quant dialect keeps in code and not in its definitions.
package quant

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	anyType        = "quant.any"
	uniformType    = "quant.uniform"
	calibratedType = "quant.calibrated"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"quant.dcast": {Verify: verifyCast},
			"quant.qcast": {Verify: verifyCast},
			"quant.scast": {Verify: verifyStorageCast},
		},
		Types: map[string]syntax.Type{
			anyType:        {Parse: parseAny, Print: printAny},
			uniformType:    {Parse: parseUniform, Print: printUniform},
			calibratedType: {Parse: parseCalibrated, Print: printCalibrated},
		},
	}
}

// sides returns the element types of a cast, the quantized one first.
func sides(op store.Op) (quantized, plain *store.Type, err error) {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	isQuantized := func(t *store.Type) bool { return t.Is(anyType) || t.Is(uniformType) || t.Is(calibratedType) }
	quantized, plain = from.ElemOrSelf(), to.ElemOrSelf()
	switch {
	case isQuantized(quantized) == isQuantized(plain):
		return nil, nil, common.CannotCast(from, to, "exactly one must be quantized")
	case from.IsShaped() != to.IsShaped() || from.Unranked != to.Unranked || !slices.Equal(from.Shape, to.Shape):
		return nil, nil, common.CannotCast(from, to, "both must have the same shape")
	case isQuantized(plain):
		quantized, plain = plain, quantized
	}
	return quantized, plain, checkAxis(quantized, from)
}

// checkAxis checks that a type with a scale for each index along an axis fits the shape of container.
func checkAxis(quantized, container *store.Type) error {
	if !quantized.Is(uniformType) || !quantized.Params[dimensions].IsKind(store.IntegerAttr) || container.Unranked {
		return nil
	}
	axis, count := quantized.Params[dimensions].Int, int64(quantized.Params[scales].Len())
	if axis >= int64(len(container.Shape)) || !common.CompatibleSizes(common.SizeAt(container, int(axis)), count) {
		return fmt.Errorf("expected a tensor with the size %d in dimension %d, one for each scale, but found '%s'", count, axis, container)
	}
	return nil
}

func verifyCast(op store.Op) error {
	quantized, plain, err := sides(op)
	if err != nil || quantized.Params[expressed] == nil {
		return err
	}
	return common.CheckType("the float", plain, quantized.Params[expressed].Value)
}

func verifyStorageCast(op store.Op) error {
	quantized, plain, err := sides(op)
	if err != nil || quantized.Is(calibratedType) {
		return err
	}
	return common.CheckType("the integer", plain, op.Context().IntType(int(quantized.Params[storage].Value.Width)))
}
