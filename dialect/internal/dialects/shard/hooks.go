// Package shard holds what the shard dialect keeps in code and not in its definitions.
package shard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"shard.grid":                     {Verify: verifyGrid},
			"shard.neighbors_linear_indices": {Verify: verifyOnGrid, Names: common.Named("down_linear_idx", "up_linear_idx")},
			"shard.process_linear_index":     {Verify: verifyOnGrid, Names: common.Named("proc_linear_idx")},
			"shard.process_multi_index":      {Verify: verifyOnGrid, Names: common.Named("proc_linear_idx")},
			"shard.shard":                    {Names: common.Named("sharding_annotated")},
			"shard.update_halo":              {Verify: verifyOnGrid, Fits: listsFit},
		},
		OpsLike: func(def *ods.Op) syntax.Op {
			hooks := syntax.Op{Verify: verifyOnGrid, Fits: listsFit}
			if def.HasTrait("OpAsmOpInterface") {
				hooks.Names = common.Named(strings.TrimPrefix(def.Name, "shard."))
			}
			return hooks
		},
	}
}

func verifyGrid(op store.Op) error {
	shape := common.Ints(op.Attr("shape"))
	if len(shape) == 0 || slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != store.Dynamic }) {
		return fmt.Errorf("expected at least one size, and none that is negative, but found %s", op.Attr("shape"))
	}
	return nil
}

// listsFit reports whether each index list has a value for each dynamic entry, which upstream does not ask.
func listsFit(op store.Op) bool {
	for _, list := range [...][2]string{
		{"root", "root_dynamic"}, {"source", "source_dynamic"}, {"destination", "destination_dynamic"},
		{"dims", "dims_dynamic"}, {"device", "device_dynamic"},
		{"static_halo_sizes", "dynamic_halo_sizes"}, {"static_halo_sizes", "halo_sizes"},
		{"static_sharded_dims_offsets", "dynamic_sharded_dims_offsets"},
	} {
		if op.Def().OperandIndex(list[1]) >= 0 && common.CheckIndexList(list[0], op.Group(list[1]), op.Attr(list[0])) != nil {
			return false
		}
	}
	return true
}

// verifyOnGrid checks the grid and its axes, if the op names any.
func verifyOnGrid(op store.Op) error {
	if op.Def().Attr("grid") == nil {
		return nil
	}
	grid, err := common.Resolve(op, op.Attr("grid"), "shard.grid")
	if !grid.Exists() {
		return err
	}
	axes := common.Ints(cmp.Or(op.Attr("grid_axes"), op.Attr("axes")))
	slices.Sort(axes)
	for i, axis := range axes {
		if rank := grid.Attr("shape").Len(); axis < 0 || axis >= int64(rank) || i > 0 && axis == axes[i-1] {
			return fmt.Errorf("expected distinct axes below %d, the rank of %s, but found %d", rank, op.Attr("grid"), axis)
		}
	}
	return nil
}
