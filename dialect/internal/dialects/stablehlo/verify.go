package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// verifier returns the check of an op whose result types are not inferred, or nil.
func verifier(name string) func(store.Op) error {
	switch name {
	case "all_gather":
		return resizing("all_gather_dim")
	case "all_reduce":
		return verifyAllReduce
	case "all_to_all":
		return resizing("split_dimension", "concat_dimension")
	case "batch_norm_grad", "batch_norm_inference", "batch_norm_training":
		return verifyBatchNorm
	case "bitcast_convert":
		return verifyBitcast
	case "broadcast_in_dim":
		return verifyBroadcastInDim
	case "case", "if":
		return verifyBranches
	case "collective_permute", "cross-replica-sum":
		return resizing()
	case "composite":
		return verifyComposite
	case "dot":
		return verifyDot
	case "dot_general":
		return verifyDotGeneral
	case "dynamic_broadcast_in_dim":
		return func(op store.Op) error { return cmp.Or(verifyBroadcastInDim(op), checkPerDimension(op, 1)) }
	case "dynamic_conv":
		return verifyConvolution
	case "dynamic_gather":
		return keepsElems
	case "dynamic_iota":
		return func(op store.Op) error { return cmp.Or(verifyIota(op), checkPerDimension(op, 0)) }
	case "dynamic_pad":
		return func(op store.Op) error { return cmp.Or(keepsElems(op), checkPerDimension(op, 2)) }
	case "dynamic_reshape":
		return func(op store.Op) error { return cmp.Or(verifyReshape(op), checkPerDimension(op, 1)) }
	case "iota":
		return verifyIota
	case "map":
		return verifyMap
	case "real_dynamic_slice":
		return func(op store.Op) error { return cmp.Or(keepsElems(op), checkPerDimension(op, 1)) }
	case "reduce_scatter":
		return verifyReduceScatter
	case "reduce_window":
		return reducing(shapeAfterWindows)
	case "reshape":
		return verifyReshape
	case "rng":
		return func(op store.Op) error {
			return cmp.Or(keepsElems(op), checkElems(op.Operand(0).Type(), op.Operand(1).Type()), checkPerDimension(op, 2))
		}
	case "scatter":
		return verifyScatter
	case "select_and_scatter":
		return verifySelectAndScatter
	case "set_dimension_size":
		return func(op store.Op) error { return checkResized(op, op.Operand(0), op.Result(0), "dimension") }
	case "sort":
		return verifySort
	case "triangular_solve":
		return func(op store.Op) error {
			return cmp.Or(keepsElems(op), hlo.CheckCompatible("result", op.Results(), op.Operands().From(1).Types()))
		}
	}
	return nil
}

func keepsElems(op store.Op) error { return checkElems(op.Operand(0).Type(), op.Result(0).Type()) }

// checkPerDimension checks that each operand from that position on has a number for every dimension of the result.
func checkPerDimension(op store.Op, first int) error {
	for i, list := range op.Operands().From(first).Types() {
		if result := op.Result(0).Type(); result.HasRank() {
			if err := common.CheckShape(fmt.Sprintf("operand #%d", first+i), list, int64(len(result.Shape))); err != nil {
				return err
			}
		}
	}
	return nil
}

// resizing returns the check that each result is like its operand, but for the dimensions in the named attributes.
func resizing(dims ...string) func(store.Op) error {
	return func(op store.Op) error {
		err := common.CheckCount("results", op.NumResults(), op.NumOperands())
		for i := 0; err == nil && i < op.NumResults(); i++ {
			err = checkResized(op, op.Operand(i), op.Result(i), dims...)
		}
		return err
	}
}

func checkResized(op store.Op, operand, result store.Value, dims ...string) error {
	from, to := operand.Type(), result.Type()
	if err := checkElems(from, to); err != nil || from.Unranked {
		return err
	}
	shape := slices.Clone(from.Shape)
	for _, name := range dims {
		dim := op.Attr(name).Int
		if err := hlo.CheckDims("'"+name+"'", []int64{dim}, from); err != nil {
			return err
		}
		shape[dim] = store.Dynamic
	}
	return common.CheckShape("the result", to, shape...)
}

// verifyBatchNorm checks that the operands and results that are not like the input have a value for each feature.
func verifyBatchNorm(op store.Op) error {
	input, feature := op.Operand(0).Type(), op.Attr("feature_index").Int
	if err := hlo.CheckDims("'feature_index'", []int64{feature}, input); err != nil {
		return err
	}
	perFeature := hlo.Tensor([]int64{common.SizeAt(input, int(feature))}, input.Elem)
	wanted := []*store.Type{input, perFeature, perFeature, perFeature, perFeature}
	if op.Is(prefix + "batch_norm_grad") {
		wanted[4] = input
	}
	return cmp.Or(
		hlo.CheckCompatible("operand", op.Operands(), wanted[:op.NumOperands()]),
		hlo.CheckCompatible("result", op.Results(), wanted[:op.NumResults()]))
}
