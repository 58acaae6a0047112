// Package nvvm holds what the nvvm dialect keeps in code and not in its definitions.
package nvvm

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	sparse := []clause{{"sparseMetadata", 1}, {"selector", 1}}
	scaled := []clause{{"scaleA", 3}, {"scaleB", 3}}
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"nvvm.mma.sync":           mma{padding: " "}.hooks(),
		"nvvm.mma.sp.sync":        mma{clauses: sparse}.hooks(),
		"nvvm.mma.block_scale":    mma{clauses: scaled}.hooks(),
		"nvvm.mma.sp.block_scale": mma{clauses: slices.Concat(sparse, scaled)}.hooks(),
	}}
}
