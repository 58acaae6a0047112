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
		return func(op store.Op) error { return cmp.Or(resizing("all_gather_dim")(op), checkReplicaGroups(op)) }
	case "all_reduce":
		return func(op store.Op) error { return cmp.Or(verifyAllReduce(op), checkReplicaGroups(op)) }
	case "all_to_all":
		return verifyAllToAll
	case "async_done":
		return verifyAsyncDone
	case "batch_norm_grad", "batch_norm_inference", "batch_norm_training":
		return verifyBatchNorm
	case "bitcast_convert":
		return verifyBitcast
	case "broadcast_in_dim":
		return verifyBroadcastInDim
	case "case", "if":
		return verifyBranches
	case "collective_broadcast":
		return verifyCollectiveBroadcast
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
		return func(op store.Op) error { return cmp.Or(verifyConvolution(op), common.CheckAxes(op, "", "", "..")) }
	case "dynamic_gather":
		return verifyDynamicGather
	case "dynamic_iota":
		return func(op store.Op) error { return cmp.Or(verifyIota(op), checkPerDimension(op, 0)) }
	case "dynamic_pad":
		return func(op store.Op) error { return cmp.Or(keepsElemsAndRank(op), checkPerDimension(op, 2)) }
	case "dynamic_reshape":
		return func(op store.Op) error { return cmp.Or(verifyReshape(op), checkPerDimension(op, 1)) }
	case "fft":
		return verifyFFT
	case "iota":
		return verifyIota
	case "map":
		return verifyMap
	case "real_dynamic_slice":
		return func(op store.Op) error { return cmp.Or(keepsElemsAndRank(op), checkPerDimension(op, 1)) }
	case "reduce_scatter":
		return func(op store.Op) error { return cmp.Or(verifyReduceScatter(op), checkReplicaGroups(op)) }
	case "reduce_window":
		return reducing(shapeAfterWindows)
	case "reshape":
		return verifyReshape
	case "rng":
		return func(op store.Op) error {
			return cmp.Or(keepsElems(op), checkElems(op.Operand(0).Type(), op.Operand(1).Type()), checkPerDimension(op, 2))
		}
	case "rng_bit_generator":
		return func(op store.Op) error {
			return hlo.CheckCompatible("result", op.Results().Slice(0, 1), op.Operands().Types())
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
		return verifyTriangularSolve
	}
	return nil
}

func keepsElems(op store.Op) error { return checkElems(op.Operand(0).Type(), op.Result(0).Type()) }

func keepsElemsAndRank(op store.Op) error {
	if t := op.Operand(0).Type(); t.HasRank() {
		return cmp.Or(keepsElems(op), common.CheckRank("the result", op.Result(0).Type(), len(t.Shape)))
	}
	return keepsElems(op)
}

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

func verifyDynamicGather(op store.Op) error {
	t := op.Operand(0).Type()
	if t.Unranked {
		return keepsElems(op)
	}
	sizes := op.Context().IntArray(op.Context().I64, slices.Repeat([]int64{store.Dynamic}, len(t.Shape))...)
	result, err := gatherType(op.Operands().Types(), op.Attrs().With("slice_sizes", sizes))
	if err != nil {
		return err
	}
	return cmp.Or(
		common.CheckShape("the sizes of the slices", op.Operand(2).Type(), int64(len(t.Shape))),
		hlo.CheckCompatible("result", op.Results(), []*store.Type{result}))
}

func verifyTriangularSolve(op store.Op) error {
	a, b := op.Operand(0).Type(), op.Operand(1).Type()
	if err := cmp.Or(keepsElems(op), hlo.CheckCompatible("result", op.Results(), []*store.Type{b})); err != nil || b.Unranked {
		return err
	}
	batch := len(b.Shape) - 2
	if batch < 0 {
		return fmt.Errorf("expected matrices, but found '%s'", b)
	}
	side := b.Shape[batch+1]
	if op.Attr("left_side") == op.Context().True {
		side = b.Shape[batch]
	}
	return common.CheckShape("the triangular matrices", a, slices.Concat(b.Shape[:batch], []int64{side, side})...)
}

func verifyFFT(op store.Op) error {
	t, lengths, kind := op.Operand(0).Type(), op.Attr("fft_length").IntValues(), common.EnumText(op.Attr("fft_type"))
	if kind == "RFFT" && t.Elem.Kind != store.FloatType || kind != "RFFT" && t.Elem.Kind != store.ComplexType {
		return fmt.Errorf("expected floats for RFFT and complex numbers otherwise, but found '%s' for %s", t, kind)
	}
	if t.Unranked {
		return nil
	}
	batch := len(t.Shape) - len(lengths)
	if slices.ContainsFunc(lengths, func(length int64) bool { return length < 0 }) {
		return fmt.Errorf("expected no negative length, but found %d", slices.Min(lengths))
	}
	if len(lengths) == 0 || len(lengths) > 3 || batch < 0 {
		return fmt.Errorf("expected 1 to 3 lengths, and no more than the rank of '%s', but found %d", t, len(lengths))
	}
	whole := slices.Concat(t.Shape[:batch], lengths)
	half := slices.Clone(whole) // the spectrum of real numbers is symmetric
	if last := len(half) - 1; half[last] != 0 {
		half[last] = half[last]/2 + 1
	}
	operand, result := t.Shape, t
	switch kind {
	case "RFFT":
		operand, result = whole, hlo.Tensor(half, hlo.Complex(t.Elem))
	case "IRFFT":
		operand, result = half, hlo.Tensor(whole, t.Elem.Elem)
	}
	return cmp.Or(common.CheckShape("the operand", t, operand...), hlo.CheckCompatible("result", op.Results(), []*store.Type{result}))
}
