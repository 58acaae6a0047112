package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkReplicaGroups checks groups that are given as a table of ids, in which -1 pads the shorter rows.
func checkReplicaGroups(op store.Op) error {
	groups := op.Attr("replica_groups")
	if !groups.IsKind(store.DenseAttr) || groups.Type.Elem != op.Context().I64 || groups.Splat {
		return nil
	}
	ids := slices.DeleteFunc(groups.IntValues(), func(id int64) bool { return id == -1 })
	if !common.IsPermutation(ids) {
		return fmt.Errorf("expected each id from 0 to %d once in 'replica_groups'", len(ids)-1)
	}
	return nil
}

func verifyAllToAll(op store.Op) error {
	if err := cmp.Or(resizing("split_dimension", "concat_dimension")(op), checkReplicaGroups(op)); err != nil {
		return err
	}
	split, joined, count := op.Attr("split_dimension").Int, op.Attr("concat_dimension").Int, op.Attr("split_count").Int
	for i, t := range op.Operands().Types() {
		if t.Unranked {
			continue
		}
		shape := slices.Clone(t.Shape)
		if count < 1 || shape[split] != store.Dynamic && shape[split]%count != 0 {
			return fmt.Errorf("expected a 'split_count' that divides dimension %d of '%s', but found %d", split, t, count)
		}
		if shape[split] != store.Dynamic {
			shape[split] /= count
		}
		if shape[joined] != store.Dynamic {
			shape[joined] *= count
		}
		if err := common.CheckShape("the result", op.Result(i).Type(), shape...); err != nil {
			return err
		}
	}
	return nil
}

func verifyCollectiveBroadcast(op store.Op) error {
	sent := op.Operands()
	if op.Attr("has_dynamic_root") != nil {
		sent = sent.Slice(0, sent.Len()-1)
	}
	return hlo.CheckCompatible("result", op.Results(), sent.Types())
}

func verifyAsyncDone(op store.Op) error {
	future := op.Operand(0).Type()
	if !future.Is(prefix + "future") { // it is kept as text
		return nil
	}
	var promised []*store.Type
	for _, t := range future.Params[0].Elems {
		promised = append(promised, t.Value)
	}
	return hlo.CheckCompatible("result", op.Results(), promised)
}
