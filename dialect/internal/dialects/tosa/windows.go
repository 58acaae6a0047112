package tosa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// exactSteps returns how many places a walk over distance visits. TOSA wants its last step to end exactly there.
func exactSteps(distance, stride int64) (int64, error) {
	if distance%stride != 0 {
		return 0, fmt.Errorf("expected a stride that divides the distance %d to cover, but found %d", distance, stride)
	}
	return distance/stride + 1, nil
}

// checkWindows checks the spatial sizes of the result of an op that slides a window, whose sizes may be dynamic, over its input.
func checkWindows(op store.Op, window []int64) error {
	err := cmp.Or(common.CheckAtLeast(op, "pad", 0), common.CheckAtLeast(op, "stride", 1), common.CheckAtLeast(op, "dilation", 1))
	if err != nil {
		return err
	}
	pad, result := op.Attr("pad"), op.Result(0).Type()
	shape := slices.Repeat([]int64{store.Dynamic}, len(window)+2)
	for axis, extent := range window {
		size := common.SizeAt(op.Operand(0).Type(), 1+axis)
		if !common.AllStatic(size, extent) {
			continue
		}
		if dilation := op.Attr("dilation"); op.Def().Attr("dilation") != nil {
			extent = (extent-1)*dilation.IntAt(axis) + 1
		}
		shape[1+axis], err = exactSteps(size+pad.IntAt(2*axis)+pad.IntAt(2*axis+1)-extent, op.Attr("stride").IntAt(axis))
		if err != nil {
			return err
		}
	}
	return common.CheckShape("the result", result, shape...)
}

func checkPool(op store.Op) error {
	kernel := common.Ints(op.Attr("kernel"))
	for i, pad := range common.Ints(op.Attr("pad")) {
		if pad >= kernel[i/2] {
			return fmt.Errorf("expected paddings below the size %d of the kernel, but found %d", kernel[i/2], pad)
		}
	}
	return checkWindows(op, kernel)
}

func verifyAveragePool(op store.Op) error {
	input, sum := op.Operand(0).Type(), op.Attr("acc_type").Value
	if input.Elem.Kind == store.IntegerType && sum.Kind != store.IntegerType || !accumulates(sum, input.Elem, "i32") {
		return errAccumulator(sum, input)
	}
	return cmp.Or(checkPool(op), checkZeroPoint(op, 1, input), checkZeroPoint(op, 2, op.Result(0).Type()))
}

// accumulates reports whether sums of elem may be kept in a type. forI16 names the type for 16-bit integers.
func accumulates(sum, elem *store.Type, forI16 string) bool {
	switch name := sum.String(); elem.String() {
	case "i8":
		return name == "i32"
	case "i16":
		return name == forI16
	case "f16":
		return name == "f16" || name == "f32"
	case "bf16", "f32":
		return name == "f32"
	}
	return true
}

func errAccumulator(sum, input *store.Type) error {
	return fmt.Errorf("cannot have '%s' as the 'acc_type' for '%s'", sum, input)
}

// checkConvolutionTypes checks what all the convolutions share.
func checkConvolutionTypes(op store.Op) error {
	input, weight, bias, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Operand(2).Type(), op.Result(0).Type()
	isFloat := func(t *store.Type) bool { return t.Elem.Kind == store.FloatType }
	channels, biases := common.SizeAt(result, len(result.Shape)-1), common.SizeAt(bias, 0)
	switch sum := op.Attr("acc_type").Value; {
	case isFloat(input) != isFloat(weight):
		return fmt.Errorf("expected floats in both or neither of the input and the weight, but found '%s' and '%s'", input, weight)
	case isFloat(bias) && isFloat(result) && bias.Elem != result.Elem:
		return common.CheckSameElem(result, bias)
	case !accumulates(sum, input.Elem, "i48"):
		return errAccumulator(sum, input)
	case biases != 1 && !common.CompatibleSizes(biases, channels):
		return fmt.Errorf("expected 1 or %d values in the bias, but found '%s'", channels, bias)
	}
	return cmp.Or(checkZeroPoint(op, 3, input), checkZeroPoint(op, 4, weight))
}

func verifyConvolution(op store.Op) error {
	first := 1 // the weight's first spatial dimension
	if op.Is("tosa.depthwise_conv2d") {
		first = 0
	}
	window := make([]int64, op.Attr("stride").Len())
	for axis := range window {
		window[axis] = common.SizeAt(op.Operand(1).Type(), first+axis)
	}
	return cmp.Or(checkConvolutionTypes(op), checkWindows(op, window))
}

func verifyTransposedConvolution(op store.Op) error {
	pad, shape := op.Attr("out_pad"), slices.Repeat([]int64{store.Dynamic}, 4)
	for axis := range 2 {
		size, extent := common.SizeAt(op.Operand(0).Type(), 1+axis), common.SizeAt(op.Operand(1).Type(), 1+axis)
		before, after := pad.IntAt(2*axis), pad.IntAt(2*axis+1)
		if extent != store.Dynamic && min(before, after) <= -extent {
			return fmt.Errorf("expected values above %d in 'out_pad', but found %d", -extent, min(before, after))
		}
		if common.AllStatic(size, extent) {
			shape[1+axis] = (size-1)*op.Attr("stride").IntAt(axis) + before + after + extent
		}
	}
	return cmp.Or(checkConvolutionTypes(op), common.CheckAtLeast(op, "stride", 1), common.CheckShape("the result", op.Result(0).Type(), shape...))
}
