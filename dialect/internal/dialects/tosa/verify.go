package tosa

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// verifier returns the check of what an op's definition leaves to code, or nil.
func verifier(def *ods.Op) func(store.Op) error {
	verify := typeVerifier(strings.TrimPrefix(def.Name, "tosa."))
	takesShape := slices.ContainsFunc(def.Operands, func(g ods.Group) bool { return g.Type != nil && g.Type.Class == shapeType })
	switch {
	case !takesShape:
		return verify
	case verify == nil:
		return checkShapeOperands
	}
	return func(op store.Op) error { return cmp.Or(checkShapeOperands(op), verify(op)) }
}

func typeVerifier(name string) func(store.Op) error {
	switch name {
	case "argmax":
		return verifyArgMax
	case "avg_pool2d":
		return verifyAveragePool
	case "clamp":
		return verifyClamp
	case "const":
		return func(op store.Op) error { return checkElems(op.Attr("values").Type, op.Result(0).Type()) }
	case "const_shape":
		return verifyConstShape
	case "conv2d", "conv3d", "depthwise_conv2d":
		return verifyConvolution
	case "fft2d":
		return verifyFFT
	case "gather":
		return func(op store.Op) error { return cmp.Or(keepsElems(op), common.CheckAxes(op, "n.c", "nw", "nwc")) }
	case "matmul":
		return verifyMatMul
	case "max_pool2d":
		return func(op store.Op) error { return cmp.Or(keepsElems(op), checkPool(op)) }
	case "mul":
		return verifyMul
	case "negate":
		return verifyNegate
	case "pad":
		return verifyPad
	case "reduce_all", "reduce_any", "reduce_max", "reduce_min", "reduce_product", "reduce_sum":
		return verifyReduction
	case "rescale":
		return verifyRescale
	case "reshape":
		return verifyReshape
	case "resize":
		return verifyResize
	case "reverse":
		return verifyReverse
	case "rfft2d":
		return verifyRealFFT
	case "scatter":
		return verifyScatter
	case "select":
		return func(op store.Op) error { return checkElems(op.Result(0).Type(), op.Operands().From(1).Types()...) }
	case "slice":
		return verifySlice
	case "table":
		return keepsShape
	case "tile":
		return verifyTile
	case "transpose":
		return verifyTranspose
	case "transpose_conv2d":
		return verifyTransposedConvolution
	}
	return nil
}

func isPlain(elem *store.Type) bool { return elem.IsIntOrIndex() || elem.Kind == store.FloatType }

// checkElems checks that the types have the elements of wanted. Quantized elements pass, since their storage may be what counts.
func checkElems(wanted *store.Type, types ...*store.Type) error {
	for _, t := range types {
		if isPlain(wanted.ElemOrSelf()) && isPlain(t.ElemOrSelf()) && wanted.ElemOrSelf() != t.ElemOrSelf() {
			return common.CheckSameElem(wanted, t)
		}
	}
	return nil
}

func checkLike(what string, t, wanted *store.Type) error {
	if !wanted.HasRank() {
		return nil
	}
	return common.CheckShape(what, t, wanted.Shape...)
}

func keepsElems(op store.Op) error { return checkElems(op.Operand(0).Type(), op.Result(0).Type()) }

func keepsShape(op store.Op) error {
	return checkLike("the result", op.Result(0).Type(), op.Operand(0).Type())
}

// checkZeroPoint checks the operand at a position, which holds the value that stands for zero in a tensor of type t.
func checkZeroPoint(op store.Op, position int, t *store.Type) error {
	point := op.Operand(position)
	if err := checkElems(t, point.Type()); err != nil {
		return err
	}
	values := valuesOf(point, "tosa.const")
	if elem := point.Type().Elem; elem.Kind == store.IntegerType && elem.Width != 8 && len(values) == 1 && values[0] != 0 {
		return fmt.Errorf("expected a zero point of 0 for elements of type '%s', but found %d", elem, values[0])
	}
	return nil
}

func verifyComparison(op store.Op) error {
	types, err := inferComparison(op.Context(), op.Operands().Types(), nil)
	if err != nil {
		return err
	}
	return checkLike("the result", op.Result(0).Type(), types[0])
}

func verifyClamp(op store.Op) error {
	low, high, elem := op.Attr("min_val"), op.Attr("max_val"), op.Operand(0).Type().Elem
	if err := keepsElems(op); err != nil || !isPlain(elem) {
		return err
	}
	if low.Type != elem || high.Type != elem {
		return fmt.Errorf("expected limits of the element type '%s', but found %s and %s", elem, low, high)
	}
	if elem.Kind == store.IntegerType && low.BigValue().Cmp(high.BigValue()) > 0 {
		return fmt.Errorf("expected a minimum that is not above the maximum, but found %s and %s", low, high)
	}
	return nil
}

func verifyMul(op store.Op) error {
	a, b, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Result(0).Type()
	if err := checkElems(a, b); err != nil {
		return err
	}
	// A product of integers may be wider than its factors.
	if result.Elem.Kind != store.IntegerType || a.Elem.Kind != store.IntegerType || a.Elem.Width > result.Elem.Width {
		if err := keepsElems(op); err != nil {
			return err
		}
	}
	factors := slices.DeleteFunc([]*store.Type{a, b}, isUnranked)
	if len(factors) == 0 {
		return nil
	}
	shape, err := broadcast(factors...)
	return cmp.Or(err, common.CheckRank("the result", result, len(shape)))
}

func verifyNegate(op store.Op) error {
	return cmp.Or(keepsElems(op), keepsShape(op), checkZeroPoint(op, 1, op.Operand(0).Type()), checkZeroPoint(op, 2, op.Result(0).Type()))
}

func verifyMatMul(op store.Op) error {
	a, b := op.Operand(0).Type(), op.Operand(1).Type()
	return cmp.Or(checkZeroPoint(op, 2, a), checkZeroPoint(op, 3, b))
}

func verifyRescale(op store.Op) error {
	input, multiplier, shift := op.Operand(0).Type(), op.Operand(1).Type(), op.Operand(2).Type()
	for i, t := range []*store.Type{input, op.Result(0).Type()} {
		elem, point := t.Elem, op.Operand(3+i).Type().Elem
		if elem.Kind == store.FloatType || isPlain(elem) && isPlain(point) && (point.Kind != elem.Kind || point.Width != elem.Width) {
			return fmt.Errorf("expected integers of one width in '%s' and its zero point, but found '%s'", t, point)
		}
	}
	wanted := op.Context().I16
	if op.Attr("scale32").Int != 0 {
		wanted = op.Context().I32
	}
	if err := common.CheckType("each multiplier", multiplier.Elem, wanted); err != nil || input.Unranked {
		return err
	}
	channels := int64(1)
	if op.Attr("per_channel").Int != 0 {
		channels = common.SizeAt(input, len(input.Shape)-1)
	}
	return cmp.Or(common.CheckShape("the multiplier", multiplier, channels), common.CheckShape("the shift", shift, channels))
}

func checkPowersOfTwo(t *store.Type) error {
	for dim := 1; dim < len(t.Shape); dim++ {
		if size := t.Shape[dim]; size != store.Dynamic && size&(size-1) != 0 {
			return fmt.Errorf("expected powers of 2 as the height and width, but found '%s'", t)
		}
	}
	return nil
}

func verifyFFT(op store.Op) error { return checkPowersOfTwo(op.Operand(0).Type()) }

func verifyRealFFT(op store.Op) error {
	input, width := op.Operand(0).Type(), int64(store.Dynamic)
	if size := common.SizeAt(input, 2); size != store.Dynamic {
		width = size/2 + 1
	}
	return cmp.Or(
		checkPowersOfTwo(input),
		common.CheckAxes(op, "nh.", "nhw", "nhw"),
		common.CheckShape("the result", op.Result(0).Type(), store.Dynamic, store.Dynamic, width))
}
