package memref

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// usualRank sizes the buffers that keep strides off the heap.
const usualRank = 8

func checkSameSpace(source, result *store.Type) error {
	if source.MemorySpace != result.MemorySpace {
		return fmt.Errorf("expected the memory space of '%s', but found '%s'", source, result)
	}
	return nil
}

func checkNoLayout(types ...*store.Type) error {
	for _, t := range types {
		if t.Layout != nil && (t.Layout.Kind != store.AffineMapAttr || !t.Layout.Map.IsIdentity()) {
			return fmt.Errorf("expected a memref with no layout, but found '%s'", t)
		}
	}
	return nil
}

func checkSameStorage(source, result *store.Type) error {
	return cmp.Or(common.CheckSameElem(source, result), checkSameSpace(source, result))
}

func verifyCast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch {
	case from.Unranked && to.Unranked:
		return common.CannotCast(from, to, "one must have a rank")
	case from.Elem != to.Elem || from.MemorySpace != to.MemorySpace:
		return common.CannotCast(from, to, "both must have the same element type and memory space")
	case !common.CompatibleShapes(from, to):
		return common.CannotCast(from, to, "the ranks and the static sizes must agree")
	case from.Layout != to.Layout && !compatibleLayouts(from, to):
		return common.CannotCast(from, to, "the static offsets and strides must agree")
	}
	return nil
}

func compatibleLayouts(from, to *store.Type) bool {
	a, knownA := common.LayoutOf(from, make([]int64, 0, usualRank))
	b, knownB := common.LayoutOf(to, make([]int64, 0, usualRank))
	if !knownA || !knownB {
		return true
	}
	for i := range a.Strides {
		if from.Shape[i] != 1 && to.Shape[i] != 1 && !common.CompatibleSizes(a.Strides[i], b.Strides[i]) {
			return false
		}
	}
	return common.CompatibleSizes(a.Offset, b.Offset)
}

func verifySpaceCast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from.Unranked != to.Unranked || from.Elem != to.Elem || from.Layout != to.Layout || !slices.Equal(from.Shape, to.Shape) {
		return common.CannotCast(from, to, "they may differ only in their memory space")
	}
	return nil
}

func verifyReinterpretCast(op store.Op) error {
	slice, result := common.SliceOf(op), op.Result(0).Type()
	if err := cmp.Or(slice.CheckLists(op, 1, len(result.Shape)), checkSameStorage(op.Operand(0).Type(), result)); err != nil {
		return err
	}
	agrees := func(inType, given int64) bool { return inType == store.Dynamic || inType == given }
	found, known := common.LayoutOf(result, make([]int64, 0, usualRank))
	fits := !known || agrees(found.Offset, slice.Offsets.IntAt(0))
	for i, size := range result.Shape {
		fits = fits && agrees(size, slice.Sizes.IntAt(i)) && (!known || agrees(found.Strides[i], slice.Strides.IntAt(i)))
	}
	if !fits {
		return fmt.Errorf("expected the static offset, sizes and strides of '%s' to be those that are given", result)
	}
	return nil
}

func verifySubview(op store.Op) error {
	slice, source, result := common.SliceOf(op), op.Operand(0).Type(), op.Result(0).Type()
	if err := cmp.Or(checkSameSpace(source, result), slice.Check(op, source, result)); err != nil {
		return err
	}
	base, knownBase := common.LayoutOf(source, make([]int64, 0, usualRank))
	found, known := common.LayoutOf(result, make([]int64, 0, usualRank))
	if !knownBase || !known {
		return nil
	}
	wanted := common.Layout{Strides: make([]int64, 0, usualRank), Offset: base.Offset}
	for i, stride := range base.Strides {
		wanted.Offset = common.Sum(wanted.Offset, common.Product(stride, slice.Offsets.IntAt(i)))
		wanted.Strides = append(wanted.Strides, common.Product(stride, slice.Strides.IntAt(i)))
	}
	matches := func(from, to int) bool {
		return slice.Sizes.IntAt(from) == result.Shape[to] && wanted.Strides[from] == found.Strides[to]
	}
	if wanted.Offset != found.Offset || !slice.Reduces(len(result.Shape), matches) {
		strided := op.Context().Attr(&store.Attr{Kind: store.StridedLayoutAttr, Ints: slices.Clone(wanted.Strides), Int: wanted.Offset})
		return fmt.Errorf("expected the layout %s, perhaps without the strides of dropped sizes, but found '%s'", strided, result)
	}
	return nil
}

func verifyView(op store.Op) error {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	return cmp.Or(checkNoLayout(source, result), checkSameSpace(source, result), common.CheckDynamicSizes(result, op.NumOperands()-2))
}

func parseTranspose(r *syntax.Reader, s *syntax.State) {
	source := r.Operand()
	s.Set("permutation", r.Ctx.AffineMap(builtin.ReadAffineMap(r, false)))
	r.AttrDict(s)
	r.Expect(":")
	s.AddAs(readMemRefType(r), source)
	r.Expect("to")
	s.AddResults(readMemRefType(r))
}

func printTranspose(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	w.Text(" ", op.Attr("permutation").Map.String())
	w.AttrDict(op, "permutation")
	w.ColonType(op.Operand(0).Type())
	w.Text(" to ")
	w.Type(op.Result(0).Type())
}

func verifyTranspose(op store.Op) error {
	permutation, source, result := op.Attr("permutation"), op.Operand(0).Type(), op.Result(0).Type()
	if !permutation.Map.IsPermutation() || permutation.Map.Dims != len(source.Shape) {
		return fmt.Errorf("expected a permutation of the dimensions of '%s', but found %s", source, permutation)
	}
	base, knownBase := common.LayoutOf(source, nil)
	found, known := common.LayoutOf(result, nil)
	known = known && knownBase
	fits := len(result.Shape) == len(source.Shape) && (!known || found.Offset == base.Offset)
	for i, dim := range permutation.Map.Results {
		fits = fits && result.Shape[i] == source.Shape[dim.Value] && (!known || found.Strides[i] == base.Strides[dim.Value])
	}
	if !fits {
		return fmt.Errorf("expected the offset, sizes and strides of '%s' in the order of the permutation, but found '%s'", source, result)
	}
	return checkSameStorage(source, result)
}
