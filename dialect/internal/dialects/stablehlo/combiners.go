package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file checks the ops whose regions combine or compare elements.

// accumulators checks a region that folds the elements of inputs into sums, and returns the types of those.
// It takes the sums and then the elements. A sum may be wider than its input, and than its initial value.
func accumulators(region store.Region, inputs, initial []*store.Type) ([]*store.Type, error) {
	n, args := len(inputs), region.Entry().Args().Types()
	if n == 0 {
		return nil, errors.New("expected at least one input, but found none")
	}
	if err := common.CheckCount("arguments of the region", len(args), 2*n); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(args, func(t *store.Type) bool { return t.Kind != store.TensorType }); i >= 0 {
		return nil, fmt.Errorf("expected tensors as the arguments of the region, but found '%s'", args[i])
	}
	for i, sum := range args[:n] {
		switch next := args[n+i]; {
		case !alikeButForPrecision(sum, next):
			return nil, fmt.Errorf("expected arguments %d and %d of the region to be alike, but found '%s' and '%s'", i, n+i, sum, next)
		case !initial[i].MayHaveShapeOf(sum) || !promotes(initial[i], sum):
			return nil, fmt.Errorf("expected a region that can start from '%s', but it takes '%s'", initial[i], sum)
		case !promotes(inputs[i], next):
			return nil, fmt.Errorf("expected a region that can take the elements of '%s', but it takes '%s'", inputs[i], next)
		}
	}
	return args[:n], checkReturned("region result", region, args[:n])
}

func alikeButForPrecision(a, b *store.Type) bool {
	if a.Elem.Kind == store.FloatType && b.Elem.Kind == store.FloatType {
		return a.MayHaveShapeOf(b)
	}
	return hlo.Compatible(a, b)
}

// promotes reports whether the elements of one tensor may be taken as those of another. Floats may have any precision.
func promotes(from, to *store.Type) bool {
	if hlo.IsQuantized(from) || hlo.IsQuantized(to) {
		return true
	}
	return from.Elem.Kind == to.Elem.Kind && (to.Elem.Kind == store.FloatType || bitsOf(from.Elem) <= bitsOf(to.Elem))
}

func scalarsOf(tensors []*store.Type) []*store.Type {
	scalars := make([]*store.Type, len(tensors))
	for i, t := range tensors {
		scalars[i] = scalarOf(t)
	}
	return scalars
}

func checkOneShape(what string, tensors []*store.Type) error {
	for _, t := range tensors {
		if !t.MayHaveShapeOf(tensors[0]) {
			return fmt.Errorf("expected %s of one shape, but found '%s' and '%s'", what, tensors[0], t)
		}
	}
	return nil
}

// checkSums checks that each result has the shape of like, and the elements of its sum.
func checkSums(results store.Range, like *store.Type, sums []*store.Type) error {
	wanted := make([]*store.Type, len(sums))
	for i, sum := range sums {
		wanted[i] = like.WithElem(sum.Elem)
	}
	return hlo.CheckCompatible("result", results, wanted)
}

// reducing returns the check of an op that takes inputs and their initial values, given the shape that it makes of an input.
func reducing(reducedShape func(op store.Op, input *store.Type) ([]int64, error)) func(store.Op) error {
	return func(op store.Op) error {
		n, operands := op.NumResults(), op.Operands().Types()
		if err := common.CheckCount("operands, two for each result", len(operands), 2*n); err != nil {
			return err
		}
		sums, err := accumulators(op.Region(0), operands[:n], operands[n:])
		if err != nil {
			return err
		}
		if operands[0].Unranked {
			return checkSums(op.Results(), operands[0], sums)
		}
		shape, err := reducedShape(op, operands[0])
		return cmp.Or(err, checkOneShape("inputs", operands[:n]), checkSums(op.Results(), hlo.Tensor(shape, operands[0].Elem), sums))
	}
}

func shapeAfterReduce(op store.Op, input *store.Type) ([]int64, error) {
	dims := op.Attr("dimensions").IntValues()
	if err := hlo.CheckDims("'dimensions'", dims, input); err != nil {
		return nil, err
	}
	return hlo.Without(input.Shape, dims), nil
}

func shapeAfterWindows(op store.Op, input *store.Type) ([]int64, error) {
	return countWindows(op, input.Shape, common.Ints(op.Attr("window_dimensions")), "base_dilations", "window_dilations")
}

func verifySelectAndScatter(op store.Op) error {
	input, source, selector := op.Operand(0).Type(), op.Operand(1).Type(), op.Region(0)
	sums, err := accumulators(op.Region(1), []*store.Type{source}, []*store.Type{op.Operand(2).Type()})
	err = cmp.Or(err, common.CheckCount("arguments of the first region", selector.Entry().NumArgs(), 2), checkReturnsFlag(selector))
	if err != nil || input.Unranked {
		return err
	}
	for _, t := range selector.Entry().Args().Types() {
		if t.Kind != store.TensorType || !alikeButForPrecision(scalarOf(input), t) {
			return fmt.Errorf("expected a first region that compares elements of '%s', but it takes '%s'", input, t)
		}
	}
	shape, err := shapeAfterWindows(op, input)
	return cmp.Or(err, common.CheckShape("the source", source, shape...), checkSums(op.Results(), input, sums))
}

func checkReturnsFlag(region store.Region) error {
	return checkReturned("region result", region, []*store.Type{hlo.Tensor(nil, region.Parent().Context().I1)})
}

func verifyScatter(op store.Op) error {
	n, operands := op.NumResults(), op.Operands().Types()
	if err := common.CheckCount("operands", len(operands), 2*n+1); err != nil {
		return err
	}
	inputs, indices, updates := operands[:n], operands[n], operands[n+1:]
	sums, err := accumulators(op.Region(0), inputs, scalarsOf(updates))
	if err != nil {
		return err
	}
	return cmp.Or(
		checkOneShape("inputs", inputs),
		checkOneShape("updates", updates),
		checkUpdateShape(op.Attr("scatter_dimension_numbers"), inputs[0], indices, updates[0]),
		checkSums(op.Results(), inputs[0], sums))
}

// checkUpdateShape checks that a scatter's updates hold a window of the input for each index.
func checkUpdateShape(numbers *store.Attr, input, indices, updates *store.Type) error {
	if input.Unranked || indices.Unranked || updates.Unranked {
		return nil
	}
	windowDims, dropped := numbers.Elems[0].IntValues(), slices.Concat(numbers.Elems[1].IntValues(), numbers.Elems[2].IntValues())
	err := cmp.Or(
		hlo.CheckDims("the window dimensions", windowDims, updates),
		hlo.CheckDims("the inserted and batching dimensions", dropped, input),
		common.CheckRank("the input", input, len(windowDims)+len(dropped)),
		checkIndexVector(indices, numbers.Elems[5].Int, numbers.Elems[4]))
	if err != nil {
		return err
	}
	for i, limit := range hlo.Without(input.Shape, dropped) {
		if limit != store.Dynamic && updates.Shape[windowDims[i]] > limit {
			return fmt.Errorf("expected the windows in '%s' to fit in '%s'", updates, input)
		}
	}
	if !slices.EqualFunc(hlo.Without(updates.Shape, windowDims), batchOf(indices, numbers.Elems[5].Int), common.CompatibleSizes) {
		return fmt.Errorf("expected '%s' to have one window for each index in '%s'", updates, indices)
	}
	return nil
}

func verifySort(op store.Op) error {
	inputs, comparator := op.Operands().Types(), op.Region(0)
	if len(inputs) == 0 {
		return errors.New("expected at least one input, but found none")
	}
	dim, rank := int64(-1), int64(len(inputs[0].Shape))
	if given := op.Attr("dimension"); given != nil {
		dim = given.Int
	}
	if inputs[0].HasRank() && (dim < -rank || dim >= rank) {
		return fmt.Errorf("expected 'dimension' to be one of '%s', but found %d", inputs[0], dim)
	}
	var pairs []*store.Type
	for _, scalar := range scalarsOf(inputs) {
		pairs = append(pairs, scalar, scalar)
	}
	return cmp.Or(
		hlo.CheckCompatible("region argument", comparator.Entry().Args(), pairs),
		checkReturnsFlag(comparator),
		checkOneShape("inputs", inputs),
		hlo.CheckCompatible("result", op.Results(), inputs))
}

func verifyMap(op store.Op) error {
	inputs, result, body := op.Operands().Types(), op.Result(0).Type(), op.Region(0)
	for i, dim := range op.Attr("dimensions").IntValues() {
		if dim != int64(i) {
			return fmt.Errorf("expected 'dimensions' to count up from 0, but found %s", op.Attr("dimensions"))
		}
	}
	return cmp.Or(
		hlo.CheckCompatible("region argument", body.Entry().Args(), scalarsOf(inputs)),
		checkReturned("region result", body, []*store.Type{scalarOf(result)}),
		checkOneShape("inputs and a result", append(inputs, result)),
		common.CheckRank("the result", result, op.Attr("dimensions").Len()))
}

// sumsAcrossDevices checks the region of an op that combines one tensor from each device.
func sumsAcrossDevices(op store.Op, input *store.Type) ([]*store.Type, error) {
	return accumulators(op.Region(0), []*store.Type{input}, []*store.Type{scalarOf(input)})
}

func verifyAllReduce(op store.Op) error {
	wanted := op.Operands().Types()
	for i, input := range wanted {
		sums, err := sumsAcrossDevices(op, input)
		if err != nil {
			return err
		}
		wanted[i] = input.WithElem(sums[0].Elem)
	}
	return hlo.CheckCompatible("result", op.Results(), wanted)
}

func verifyReduceScatter(op store.Op) error {
	input, dim := op.Operand(0).Type(), op.Attr("scatter_dimension").Int
	sums, err := sumsAcrossDevices(op, input)
	err = cmp.Or(err, hlo.CheckDims("'scatter_dimension'", []int64{dim}, input))
	if err != nil || input.Unranked {
		return err
	}
	shape := slices.Clone(input.Shape)
	shape[dim] = common.SizeAt(op.Result(0).Type(), int(dim))
	if whole, part := input.Shape[dim], shape[dim]; whole > 0 && part > 0 && whole%part != 0 {
		return fmt.Errorf("expected a result whose dimension %d divides that of '%s', but found the size %d", dim, input, part)
	}
	return checkSums(op.Results(), hlo.Tensor(shape, input.Elem), sums)
}
