package tosa

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const shapeType = "tosa.shape"

// valuesOf returns the integers in v if it is the result of the constant op with that name, and otherwise nil.
func valuesOf(v store.Value, constant string) []int64 {
	const mostValues = 1 << 10 // a splat may claim any number
	if definer := v.Definer(); definer.Is(constant) {
		if values := definer.Attr("values"); values.IsKind(store.DenseAttr) && values.ElemType().IsIntOrIndex() && values.Len() <= mostValues {
			return values.IntValues()
		}
	}
	return nil
}

func extentsOf(shape store.Value) []int64 { return valuesOf(shape, "tosa.const_shape") }

func checkShapeOperands(op store.Op) error {
	for i, operand := range op.Operands().All() {
		definer := operand.Definer()
		if operand.Type().Is(shapeType) && (!definer.Exists() || definer.Def() != nil && !definer.Def().HasTrait("TosaShapeOperator")) {
			return fmt.Errorf("expected operand #%d to come from a shape op, such as 'tosa.const_shape'", i)
		}
	}
	return nil
}

// checkExtents checks that a value of type !tosa.shape has perDim extents for each dimension of t.
func checkExtents(what string, shape store.Value, perDim int, t *store.Type) error {
	if !t.HasRank() || !shape.Type().Is(shapeType) {
		return nil
	}
	return common.CheckCount(what, int(shape.Type().Params[0].Int), perDim*len(t.Shape))
}

func keepsRank(op store.Op) error {
	if input := op.Operand(0).Type(); input.HasRank() {
		return common.CheckRank("the result", op.Result(0).Type(), len(input.Shape))
	}
	return nil
}

func verifyConstShape(op store.Op) error {
	shape := op.Result(0).Type()
	if !shape.Is(shapeType) { // it is kept as text
		return nil
	}
	values, rank := op.Attr("values"), int(shape.Params[0].Int)
	if rank == 0 && values.Len() == 1 {
		return nil
	}
	return cmp.Or(common.CheckRank("'values'", values.Type, 1), common.CheckCount("extents", values.Len(), rank))
}

func verifyReduction(op store.Op) error {
	input, result := op.Operand(0).Type(), op.Result(0).Type()
	if len(input.Shape) == 0 {
		return cmp.Or(keepsElems(op), keepsRank(op))
	}
	types, err := inferReduction(op.Context(), []*store.Type{input}, op.Attrs())
	if err != nil {
		return err
	}
	return cmp.Or(keepsElems(op), checkLike("the result", result, types[0]))
}

func verifyArgMax(op store.Op) error {
	input, result := op.Operand(0).Type(), op.Result(0).Type()
	if result.Elem.Kind == store.FloatType {
		return fmt.Errorf("expected integers in the result, but found '%s'", result)
	}
	if input.Unranked {
		return nil
	}
	axis, err := axisOf(op.Attrs(), input)
	if err != nil {
		return err
	}
	return common.CheckShape("the result", result, slices.Concat(input.Shape[:axis], input.Shape[axis+1:])...)
}

func verifyReverse(op store.Op) (err error) {
	if input := op.Operand(0).Type(); len(input.Shape) > 0 {
		_, err = axisOf(op.Attrs(), input)
	}
	return cmp.Or(err, keepsElems(op), keepsRank(op))
}

func verifyConcat(op store.Op) error {
	inputs, result := op.Operands().Types(), op.Result(0).Type()
	types, err := inferConcat(op.Context(), inputs, op.Attrs())
	if err != nil {
		return err
	}
	return cmp.Or(checkElems(result, inputs...), checkLike("the result", result, types[0]))
}

func verifyTranspose(op store.Op) error {
	input, result, order := op.Operand(0).Type(), op.Result(0).Type(), common.Ints(op.Attr("perms"))
	if !common.IsPermutation(order) {
		return fmt.Errorf("expected a permutation, but found %s", op.Attr("perms"))
	}
	shape := make([]int64, len(order))
	for i, from := range order {
		shape[i] = common.SizeAt(input, int(from))
	}
	return cmp.Or(keepsElems(op), common.CheckRank("the input", input, len(order)), common.CheckShape("the result", result, shape...))
}

func verifyScatter(op store.Op) error {
	values, indices := op.Operand(0).Type(), op.Operand(1).Type()
	if places, updates := common.SizeAt(values, 1), common.SizeAt(indices, 1); places != store.Dynamic && updates > places {
		return fmt.Errorf("expected at most %d indices in each batch of '%s', but found %d", places, values, updates)
	}
	return cmp.Or(checkElems(op.Result(0).Type(), values, op.Operand(2).Type()), common.CheckAxes(op, "nkc", "nw", "nwc", "nkc"))
}

func verifyReshape(op store.Op) error {
	input, result, extents := op.Operand(0).Type(), op.Result(0).Type(), extentsOf(op.Operand(1))
	if err := keepsElems(op); err != nil || extents == nil {
		return err
	}
	if slices.ContainsFunc(extents, func(size int64) bool { return size < dynamicSize }) {
		return fmt.Errorf("expected sizes, or -1 for one that is left open, but found %v", extents)
	}
	shape := replaced(extents, dynamicSize, store.Dynamic)
	if common.CountDynamic(shape) > 1 {
		return errors.New("expected at most one size of -1")
	}
	return cmp.Or(
		common.CheckShape("the result", result, shape...),
		common.CheckSameCount(input, result),
		common.CheckSameCount(input, input.WithShape(shape)))
}

func verifySlice(op store.Op) error {
	input := op.Operand(0).Type()
	return cmp.Or(keepsElems(op), keepsRank(op), checkExtents("starts", op.Operand(1), 1, input), checkExtents("sizes", op.Operand(2), 1, input))
}

func verifyTile(op store.Op) error {
	multiples := op.Operand(1)
	if slices.ContainsFunc(extentsOf(multiples), func(n int64) bool { return n < 1 && n != dynamicSize }) {
		return fmt.Errorf("expected multiples that are positive or -1, but found %v", extentsOf(multiples))
	}
	return cmp.Or(keepsElems(op), keepsRank(op), checkExtents("multiples", multiples, 1, op.Operand(0).Type()))
}

func verifyPad(op store.Op) error {
	input, result, padding := op.Operand(0).Type(), op.Result(0).Type(), extentsOf(op.Operand(1))
	err := cmp.Or(checkElems(result, input, op.Operand(2).Type()), keepsRank(op), checkExtents("paddings", op.Operand(1), 2, input))
	if err != nil || input.Unranked || len(padding) != 2*len(input.Shape) {
		return err
	}
	if slices.ContainsFunc(padding, func(n int64) bool { return n < dynamicSize }) {
		return fmt.Errorf("expected paddings that are not negative, or -1, but found %v", padding)
	}
	padding = replaced(padding, dynamicSize, store.Dynamic)
	shape := slices.Clone(input.Shape)
	for dim, size := range shape {
		shape[dim] = common.Sum(size, common.Sum(padding[2*dim], padding[2*dim+1]))
	}
	return common.CheckShape("the result", result, shape...)
}

func verifyResize(op store.Op) error {
	input, scale, offset, border := op.Operand(0).Type(), extentsOf(op.Operand(1)), extentsOf(op.Operand(2)), extentsOf(op.Operand(3))
	if len(scale) != 4 || len(offset) != 2 || len(border) != 2 {
		return nil
	}
	if slices.Min(scale) < 1 {
		return fmt.Errorf("expected a positive scale, but found %v", scale)
	}
	shape := slices.Repeat([]int64{store.Dynamic}, 4)
	for axis := range 2 {
		// A size of 1 may be broadcast.
		if size := common.SizeAt(input, 1+axis); size > 1 {
			steps, err := exactSteps((size-1)*scale[2*axis]-offset[axis]+border[axis], scale[2*axis+1])
			if err != nil {
				return err
			}
			shape[1+axis] = steps
		}
	}
	return common.CheckShape("the result", op.Result(0).Type(), shape...)
}
