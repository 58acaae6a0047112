package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// verifier returns the check of an op that has no other hooks, or nil.
func verifier(name string) func(store.Op) error {
	switch strings.TrimPrefix(name, "gpu.") {
	case "alloc":
		return func(op store.Op) error {
			return common.CheckDynamicSizes(op.Result(0).Type(), op.Group("dynamicSizes").Len())
		}
	case "memcpy":
		return verifyCopy
	case "all_reduce":
		return verifyAllReduce
	case "subgroup_reduce":
		return verifySubgroupReduce
	case "subgroup_mma_compute":
		return verifyMatrixProduct
	case "subgroup_mma_store_matrix":
		return func(op store.Op) error { return checkRole(op.Operand(0).Type(), "COp") }
	}
	return nil
}

func verifyCopy(op store.Op) error {
	to, from := op.Group("dst").At(0).Type(), op.Group("src").At(0).Type()
	return cmp.Or(common.CheckSameElem(from, to), common.CheckShape("the destination", to, from.Shape...))
}

func verifyAllReduce(op store.Op) error {
	body, t := op.Region(0), op.Result(0).Type()
	switch {
	case body.IsEmpty() == (op.Attr("op") == nil):
		return errors.New("expected either an 'op' or a body")
	case body.IsEmpty():
		return checkReduction(op)
	}
	return common.CheckTypes("block argument", body.Entry().Args(), []*store.Type{t, t}, "the result")
}

func verifySubgroupReduce(op store.Op) error {
	if t := op.Result(0).Type(); t.IsScalable() {
		return fmt.Errorf("cannot reduce the scalable '%s'", t)
	}
	for _, name := range []string{"cluster_size", "cluster_stride"} {
		if a := op.Attr(name); a != nil && (a.Int == 0 || a.Int&(a.Int-1) != 0) {
			return fmt.Errorf("expected a power of 2 as '%s', but found %d", name, a.Int)
		}
	}
	if stride := op.Attr("cluster_stride"); stride != nil && stride.Int != 1 && op.Attr("cluster_size") == nil {
		return errors.New("expected a 'cluster_size' to go with the 'cluster_stride'")
	}
	return checkReduction(op)
}

func checkReduction(op store.Op) error {
	return common.CheckCombines(common.EnumText(op.Attr("op")), op.Result(0).Type())
}

func verifyMatrixProduct(op store.Op) error {
	a, b, c := op.Operand(0).Type(), op.Operand(1).Type(), op.Operand(2).Type()
	if err := cmp.Or(checkRole(a, "AOp"), checkRole(b, "BOp"), checkRole(c, "COp")); err != nil {
		return err
	}
	size := func(t *store.Type, dim int) int64 { return t.Params[0].IntAt(dim) }
	if size(a, 1) != size(b, 0) || size(a, 0) != size(c, 0) || size(b, 1) != size(c, 1) {
		return fmt.Errorf("cannot multiply '%s' by '%s' to give '%s'", a, b, c)
	}
	return nil
}

func checkRole(t *store.Type, role string) error {
	if !t.Is(matrixType) || t.Params[2].Text != role {
		return fmt.Errorf("expected a matrix for %q, but found '%s'", role, t)
	}
	return nil
}
