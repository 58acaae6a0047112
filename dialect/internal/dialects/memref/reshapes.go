package memref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyReshape(op store.Op) error {
	return cmp.Or(common.VerifyReshape(op), checkNoLayout(op.Operand(0).Type(), op.Result(0).Type()))
}

func verifyExpand(op store.Op) error {
	if err := common.VerifyExpand(op); err != nil {
		return err
	}
	result, given := op.Result(0).Type(), op.Attr("static_output_shape")
	for i, size := range result.Shape {
		if size != store.Dynamic && size != given.IntAt(i) {
			return fmt.Errorf("expected size #%d of the output shape to be %d, as in '%s'", i, size, result)
		}
	}
	return checkReshapedLayout(op, expandedStrides)
}

func verifyCollapse(op store.Op) error {
	if err := common.VerifyCollapse(op); err != nil {
		return err
	}
	return checkReshapedLayout(op, collapsedStrides)
}

// checkReshapedLayout checks that the result keeps the source's elements where they are.
func checkReshapedLayout(op store.Op, reshape func(op store.Op, strides []int64) ([]int64, error)) error {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	if source.Layout == nil {
		return cmp.Or(checkSameSpace(source, result), checkNoLayout(result))
	}
	layout, known := common.LayoutOf(source, nil)
	if !known || result.Unranked {
		return nil
	}
	strides, err := reshape(op, layout.Strides)
	if err != nil {
		return err
	}
	wanted := *source
	wanted.Shape = result.Shape
	wanted.Layout = op.Context().Attr(&store.Attr{Kind: store.StridedLayoutAttr, Ints: strides, Int: layout.Offset})
	return common.CheckType("the result", result, op.Context().Type(&wanted))
}

func expandedStrides(op store.Op, strides []int64) ([]int64, error) {
	shape := op.Result(0).Type().Shape
	expanded := slices.Repeat([]int64{1}, len(shape))
	for i, group := range op.Attr("reassociation").Elems {
		stride := strides[i]
		for _, dim := range slices.Backward(common.Ints(group)) {
			expanded[dim] = stride
			stride = common.Product(stride, shape[dim])
		}
	}
	return expanded, nil
}

func collapsedStrides(op store.Op, strides []int64) (collapsed []int64, _ error) {
	source := op.Operand(0).Type()
	for _, group := range op.Attr("reassociation").Elems {
		dims := common.Ints(group)
		if len(dims) == 0 {
			return nil, errors.New("expected no empty group of dimensions")
		}
		// The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
		last := len(dims) - 1
		for last > 0 && source.Shape[dims[last]] == 1 {
			last--
		}
		stride := strides[dims[last]]
		if last > 0 && source.Shape[dims[last]] == store.Dynamic {
			stride = store.Dynamic
		}
		collapsed = append(collapsed, stride)
		for _, dim := range slices.Backward(dims[1:]) {
			stride = common.Product(stride, source.Shape[dim])
			if source.Shape[dim-1] != 1 && !common.CompatibleSizes(stride, strides[dim-1]) {
				return nil, fmt.Errorf("cannot collapse the dimensions %s of '%s', which are not contiguous", group, source)
			}
		}
	}
	return collapsed, nil
}
