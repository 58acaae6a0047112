package tosa

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func checkTensors(operands []*store.Type) error {
	if len(operands) == 0 || slices.ContainsFunc(operands, func(t *store.Type) bool { return t.Kind != store.TensorType }) {
		return errors.New("expected operands that are tensors")
	}
	return nil
}

func isUnranked(t *store.Type) bool { return t.Unranked }

func unranked(ctx *store.Context, elem *store.Type) []*store.Type {
	return []*store.Type{ctx.Type(&store.Type{Kind: store.TensorType, Unranked: true, Elem: elem})}
}

func axisOf(attrs *store.Attr, t *store.Type) (int, error) {
	axis := attrs.Get("axis")
	if !axis.IsKind(store.IntegerAttr) || axis.Int < 0 || axis.Int >= int64(len(t.Shape)) {
		return 0, fmt.Errorf("expected an 'axis' that is a dimension of '%s'", t)
	}
	return int(axis.Int), nil
}

func inferReduction(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if err := checkTensors(operands); err != nil {
		return nil, err
	}
	input := operands[0]
	if len(input.Shape) == 0 {
		return unranked(ctx, input.Elem), nil
	}
	axis, err := axisOf(attrs, input)
	if err != nil {
		return nil, err
	}
	shape := slices.Clone(input.Shape)
	shape[axis] = 1
	return []*store.Type{ctx.Shaped(store.TensorType, shape, input.Elem)}, nil
}

func inferComparison(ctx *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if err := checkTensors(operands); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(operands, isUnranked) {
		return unranked(ctx, ctx.I1), nil
	}
	shape, err := broadcast(operands...)
	if err != nil {
		return nil, err
	}
	return []*store.Type{ctx.Shaped(store.TensorType, shape, ctx.I1)}, nil
}

func inferConcat(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if err := checkTensors(operands); err != nil {
		return nil, err
	}
	ranked := slices.DeleteFunc(slices.Clone(operands), isUnranked)
	if len(ranked) == 0 {
		return unranked(ctx, operands[0].Elem), nil
	}
	axis, err := axisOf(attrs, ranked[0])
	if err != nil {
		return nil, err
	}
	shape := slices.Clone(ranked[0].Shape)
	for _, t := range ranked[1:] {
		if err := common.CheckCount("dimensions", len(t.Shape), len(shape)); err != nil {
			return nil, err
		}
		for i, size := range t.Shape {
			switch {
			case i == axis:
				shape[i] = common.Sum(shape[i], size)
			case shape[i] == store.Dynamic:
				shape[i] = size
			case !common.CompatibleSizes(shape[i], size):
				return nil, fmt.Errorf("expected shapes that differ only along the axis, but found '%s' and '%s'", ranked[0], t)
			}
		}
	}
	if len(ranked) < len(operands) {
		shape[axis] = store.Dynamic
	}
	return []*store.Type{ctx.Shaped(store.TensorType, shape, operands[0].Elem)}, nil
}

// broadcast returns the shape to which ranked tensors broadcast. TOSA wants them to have one rank.
func broadcast(operands ...*store.Type) ([]int64, error) {
	shape := operands[0].Shape
	for _, t := range operands[1:] {
		joined, ok := constraint.Broadcast(shape, t.Shape)
		if !ok || len(t.Shape) != len(shape) {
			return nil, fmt.Errorf("expected shapes of one rank that broadcast, but found '%s' and '%s'", operands[0], t)
		}
		shape = joined
	}
	return shape, nil
}
