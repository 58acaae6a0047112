package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkLength checks the length of one of op's lists. An empty list stands for the default, as an absent one does.
func checkLength(op store.Op, name string, wanted int) error {
	return common.CheckCount("values in '"+name+"'", cmp.Or(op.Attr(name).Len(), wanted), wanted)
}

// countWindows returns in how many places a window with those extents fits along each of the sizes.
// The last two arguments name the attributes that spread out the input and the window.
func countWindows(op store.Op, sizes, extents []int64, inputDilation, windowDilation string) ([]int64, error) {
	const strides, padding = "window_strides", "padding"
	err := cmp.Or(common.CheckCount("dimensions of the window", len(extents), len(sizes)), checkLength(op, padding, 2*len(sizes)))
	for _, name := range []string{strides, inputDilation, windowDilation} {
		err = cmp.Or(err, checkLength(op, name, len(sizes)), common.CheckAtLeast(op, name, 1))
	}
	if err != nil {
		return nil, err
	}
	at := func(name string, i int, otherwise int64) int64 {
		if list := op.Attr(name); list.Len() > 0 {
			return list.IntAt(i)
		}
		return otherwise
	}
	dilated := func(size, dilation int64) int64 { return max((size-1)*dilation+1, 0) }
	counts := make([]int64, len(sizes))
	for i, size := range sizes {
		room := at(padding, 2*i, 0) + dilated(size, at(inputDilation, i, 1)) + at(padding, 2*i+1, 0)
		window := dilated(extents[i], at(windowDilation, i, 1))
		switch {
		case !common.AllStatic(size, extents[i]):
			counts[i] = store.Dynamic
		case room > 0 && room >= window:
			counts[i] = (room-window)/at(strides, i, 1) + 1
		}
	}
	return counts, nil
}

func verifyConvolution(op store.Op) error {
	layouts, result := op.Attr("dimension_numbers"), op.Result(0).Type()
	rank := len(layoutPlaces(layouts, 0))
	var sizes [3][]int64 // of the input, the kernel and the result, in the order of a layout's parameters
	for which, t := range []*store.Type{op.Operand(0).Type(), op.Operand(1).Type(), result} {
		places := layoutPlaces(layouts, which)
		if !common.IsPermutation(places) || len(places) != rank || t.HasRank() && len(t.Shape) != rank {
			return fmt.Errorf("expected dimension numbers that name each dimension of '%s' once, but found %s", t, layouts)
		}
		for _, place := range places {
			sizes[which] = append(sizes[which], common.SizeAt(t, int(place)))
		}
	}
	input, kernel := sizes[0], sizes[1]
	batch, batchErr := groupSize(op, "batch_group_count", input[0], kernel[1])
	features, featureErr := groupSize(op, "feature_group_count", input[1], kernel[1])
	if err := cmp.Or(verifyPrecision(op), batchErr, featureErr); err != nil {
		return err
	}
	if !common.CompatibleSizes(features, kernel[0]) {
		return fmt.Errorf("expected a kernel for %d input features, but found '%s'", features, op.Operand(1).Type())
	}
	// With its padding in an operand, StableHLO does not look at the window, and JAX has exported too many strides for one.
	counts := slices.Repeat([]int64{store.Dynamic}, rank-2)
	if op.NumOperands() == 2 {
		var err error
		counts, err = countWindows(op, input[2:], kernel[2:], "lhs_dilation", "rhs_dilation")
		if err := cmp.Or(checkLength(op, "window_reversal", rank-2), err); err != nil {
			return err
		}
	}
	shape, places := make([]int64, rank), layoutPlaces(layouts, 2)
	for i, size := range append([]int64{batch, kernel[1]}, counts...) {
		shape[places[i]] = size
	}
	return common.CheckShape("the result", result, shape...)
}

// groupSize returns how much of a size falls to each of the groups that an attribute counts. They share the output features too.
func groupSize(op store.Op, name string, size, outputFeatures int64) (int64, error) {
	groups := op.Attr(name).Int
	for _, shared := range []int64{size, outputFeatures} {
		if groups < 1 || shared != store.Dynamic && shared%groups != 0 {
			return 0, fmt.Errorf("expected a positive '%s' that divides the input and the output features evenly, but found %d", name, groups)
		}
	}
	if size == store.Dynamic {
		return size, nil
	}
	return size / groups, nil
}
