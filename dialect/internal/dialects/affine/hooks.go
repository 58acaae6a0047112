// Package affine holds what the affine dialect keeps in code and not in its definitions.
package affine

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	yield   = "affine.yield"
	mapAttr = "map"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	extremum := syntax.Op{Parse: parseApply, Print: printApply, Verify: verifyExtremum}
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"affine.apply":             {Parse: parseApply, Print: printApply, Verify: verifyApply},
		"affine.min":               extremum,
		"affine.max":               extremum,
		"affine.if":                {Parse: parseIf, Print: printIf, Verify: verifyIf},
		"affine.for":               {Parse: parseFor, Print: printFor, Verify: verifyFor, Fits: stepsForward},
		"affine.parallel":          {Parse: parseParallel, Print: printParallel, Verify: verifyParallel, Fits: fitsParallel},
		"affine.load":              access{}.hooks(),
		"affine.store":             access{stores: true}.hooks(),
		"affine.vector_load":       access{vector: true}.hooks(),
		"affine.vector_store":      access{stores: true, vector: true}.hooks(),
		"affine.prefetch":          {Parse: parsePrefetch, Print: printPrefetch, Verify: verifyPrefetch, Fits: access{}.fits},
		"affine.dma_start":         dma{maps: []string{"src_map", "dst_map", "tag_map"}, strided: true}.hooks(),
		"affine.dma_wait":          dma{maps: []string{"tag_map"}}.hooks(),
		"affine.delinearize_index": {Verify: verifyBasis},
		"affine.linearize_index":   {Verify: verifyBasis},
	}}
}

func verifyBasis(op store.Op) error {
	basis, indices := op.Attr("static_basis"), op.Group("multi_index").Len()
	if indices != basis.Len() && indices != basis.Len()+1 {
		return fmt.Errorf("expected an index for each of the %d sizes of the basis, and perhaps one more, but found %d", basis.Len(), indices)
	}
	if op.Is("affine.delinearize_index") {
		for _, size := range common.Ints(basis) {
			if size <= 0 && size != store.Dynamic {
				return fmt.Errorf("expected the sizes of the basis to be positive, but found %d", size)
			}
		}
	}
	return common.CheckIndexList("sizes of the basis", op.Group("dynamic_basis"), basis)
}
