package hlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Without returns the sizes of the other dimensions.
func Without(shape, dims []int64) (rest []int64) {
	dropped := make([]bool, len(shape))
	for _, dim := range dims {
		dropped[dim] = true
	}
	for dim, size := range shape {
		if !dropped[dim] {
			rest = append(rest, size)
		}
	}
	return rest
}

// DotShape returns the shape of the product of two ranked tensors. The dimension numbers start with the batching and
// the contracting dimensions of each side. The result also lacks the dimensions of rhs in groups.
func DotShape(lhs, rhs *store.Type, numbers *store.Attr, groups ...int64) ([]int64, error) {
	lists := numbers.Elems
	lhsDims := slices.Concat(lists[0].IntValues(), lists[2].IntValues())
	rhsDims := slices.Concat(lists[1].IntValues(), lists[3].IntValues(), groups)
	if err := cmp.Or(
		common.CheckCount("batching dimensions on the right", lists[1].Len(), lists[0].Len()),
		common.CheckCount("contracting dimensions on the right", lists[3].Len(), lists[2].Len()),
		CheckDims("those on the left", lhsDims, lhs), CheckDims("those on the right", rhsDims, rhs),
	); err != nil {
		return nil, err
	}
	var batch []int64
	for i, dim := range lhsDims {
		left, right := lhs.Shape[dim], rhs.Shape[rhsDims[i]]
		if !common.CompatibleSizes(left, right) {
			return nil, fmt.Errorf("expected dimension %d of '%s' to have the size of dimension %d of '%s'", rhsDims[i], rhs, dim, lhs)
		}
		if i < lists[0].Len() {
			batch = append(batch, max(left, right))
		}
	}
	return slices.Concat(batch, Without(lhs.Shape, lhsDims), Without(rhs.Shape, rhsDims)), nil
}
