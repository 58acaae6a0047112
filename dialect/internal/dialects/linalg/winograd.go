package linalg

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A winograd is the transform F(m, r), which gives m outputs of a filter of size r from a tile of m + r - 1 inputs.
// Along an axis with a tile or a filter of size 1, nothing is transformed.
type winograd struct{ m, r int64 }

func (w winograd) tile() int64 { return w.m + w.r - 1 }

// winogradHooks returns the hooks of a transform, given the shape that it makes of an input.
func winogradHooks(outputShape func(w winograd, input, output *store.Type) ([]int64, error)) syntax.Op {
	return common.Verified(func(op store.Op) error {
		var w winograd
		if _, err := fmt.Sscanf(common.CaseOf(op, "fmr"), "F_%d_%d", &w.m, &w.r); err != nil {
			return fmt.Errorf("expected a transform such as F_2_3 as 'fmr': %w", err)
		}
		output := op.Operand(1).Type()
		shape, err := outputShape(w, op.Operand(0).Type(), output)
		return cmp.Or(err, common.CheckShape("the output", output, shape...), common.CheckType("the result", op.Result(0).Type(), output))
	})
}

func (w winograd) filterShape(filter, _ *store.Type) ([]int64, error) {
	shape := []int64{1, 1, filter.Shape[3], filter.Shape[0]}
	for axis, size := range filter.Shape[1:3] {
		if size == w.r {
			shape[axis] = w.tile()
		} else if size != 1 || filter.Shape[2-axis] == 1 {
			return nil, fmt.Errorf("expected a filter of %d by %[1]d, %[1]d by 1 or 1 by %[1]d, but found '%s'", w.r, filter)
		}
	}
	return shape, nil
}

func (w winograd) inputShape(input, output *store.Type) ([]int64, error) {
	shape := []int64{w.tile(), w.tile(), store.Dynamic, store.Dynamic, input.Shape[0], input.Shape[3]}
	for axis, size := range input.Shape[1:3] {
		switch {
		case size == store.Dynamic:
		case output.Shape[axis] == 1:
			shape[axis] = 1
			shape[2+axis] = size
		default:
			shape[2+axis] = (size - (w.r - 1)) / w.m
		}
	}
	return shape, nil
}

func (w winograd) outputShape(value, _ *store.Type) ([]int64, error) {
	shape := []int64{value.Shape[4], store.Dynamic, store.Dynamic, value.Shape[5]}
	for axis, tile := range value.Shape[:2] {
		switch tiles := value.Shape[2+axis]; {
		case !common.AllStatic(tile, tiles):
		case tile == 1:
			shape[1+axis] = tiles
		case tile == w.tile():
			shape[1+axis] = tiles * w.m
		default:
			return nil, fmt.Errorf("expected tiles of size %d or 1, but found '%s'", w.tile(), value)
		}
	}
	return shape, nil
}
