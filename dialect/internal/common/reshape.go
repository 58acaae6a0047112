package common

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// VerifyCollapse checks a collapse_shape of tensors or memrefs.
func VerifyCollapse(op store.Op) error {
	return checkReassociation(op.Attr("reassociation"), op.Operand(0).Type(), op.Result(0).Type())
}

// VerifyExpand checks an expand_shape of tensors or memrefs.
func VerifyExpand(op store.Op) error {
	expanded, static := op.Result(0).Type(), op.Attr("static_output_shape")
	return cmp.Or(
		CheckCount("sizes in the output shape", static.Len(), len(expanded.Shape)),
		CheckIndexList("sizes of the output shape", op.Operands().From(1), static),
		checkReassociation(op.Attr("reassociation"), expanded, op.Operand(0).Type()))
}

func checkReassociation(groups *store.Attr, expanded, collapsed *store.Type) error {
	if expanded.Unranked || collapsed.Unranked {
		return nil
	}
	if err := cmp.Or(CheckSameElem(expanded, collapsed), CheckCount("groups of dimensions", groups.Len(), len(collapsed.Shape))); err != nil {
		return err
	}
	next := 0
	for i, group := range groups.Elems {
		size, dynamic := int64(1), false
		for j := range group.Len() {
			if group.IntAt(j) != int64(next) || next == len(expanded.Shape) {
				return errGroups(groups, expanded)
			}
			size *= expanded.Shape[next]
			dynamic = dynamic || expanded.Shape[next] == store.Dynamic
			next++
		}
		if dynamic {
			size = store.Dynamic
		}
		if collapsed.Shape[i] != size {
			return fmt.Errorf("expected dimension %d of '%s' to be the product of dimensions %s of '%s'", i, collapsed, group, expanded)
		}
	}
	if groups.Len() == 0 && expanded.Kind == store.MemRefType && slices.ContainsFunc(expanded.Shape, func(size int64) bool { return size != 1 }) {
		return fmt.Errorf("expected only sizes of 1 in '%s', to go with a rank of 0", expanded)
	}
	if groups.Len() > 0 && next != len(expanded.Shape) {
		return errGroups(groups, expanded)
	}
	return nil
}

func errGroups(groups *store.Attr, expanded *store.Type) error {
	return fmt.Errorf("expected the groups to list the dimensions of '%s' in order, but found %s", expanded, groups)
}

// VerifyReshape checks a reshape of a tensor or memref, whose second operand holds the new shape.
func VerifyReshape(op store.Op) error {
	source, shape, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Result(0).Type()
	if result.HasRank() && len(shape.Shape) == 1 && shape.Shape[0] != int64(len(result.Shape)) {
		return fmt.Errorf("expected a shape of %d sizes for '%s', but found '%s'", len(result.Shape), result, shape)
	}
	return CheckSameElem(source, result)
}

// CheckSameCount checks that two types have as many elements, if both shapes are static.
func CheckSameCount(wanted, found *store.Type) error {
	if wanted.HasStaticShape() && found.HasStaticShape() && wanted.NumElements() != found.NumElements() {
		return fmt.Errorf("expected the %d elements of '%s', but '%s' has %d", wanted.NumElements(), wanted, found, found.NumElements())
	}
	return nil
}
