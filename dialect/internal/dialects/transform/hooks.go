// Package transform holds what the transform dialect keeps in code and not in its definitions.
package transform

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	sizeTypes := syntax.Directive{Parse: parseSizeTypes, Print: printSizeTypes, Fits: fitsSizeTypes}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"transform.foreach_match":        {Names: nameMatches},
			"transform.smt.constrain_params": {Fits: showsTerminator},
			"transform.structured.split":     {Parse: parseSplit, Print: printSplit, Fits: fitsSplit},
		},
		Directives: map[string]syntax.Directive{
			"AlternativesOpSelectedRegion": {Parse: parseSelection, Print: printSelection, Fits: fitsSelection},
			"ApplyRegisteredPassOptions":   {Parse: parseOptions, Print: printOptions, Fits: fitsOptions},
			"ContinuousTileSizeTypes":      sizeTypes,
			"ForeachMatchSymbols":          {Parse: parseMatches, Print: printMatches, Fits: fitsMatches},
			"MultitileSizesTypes":          sizeTypes,
			"PackedOrDynamicIndexList":     {Parse: parsePackedList, Print: printPackedList, Fits: fitsPackedList},
			"SemiFunctionType":             {Parse: parseSemiFunctionType, Print: printSemiFunctionType},
			"SequenceOpOperands":           {Parse: parseBindings, Print: printBindings, Fits: fitsBindings},
			"TransformMatchDims":           {Parse: parseDims, Print: printDims, Fits: fitsDims},
		},
	}
}

func nameMatches(op store.Op, name func(store.Value, string)) {
	for i, result := range op.Results().All() {
		if i == 0 {
			name(result, "updated_root")
		} else {
			name(result, "yielded")
		}
	}
}

// showsTerminator is for an op whose bare terminator upstream leaves out when printing, and then misses when reading.
func showsTerminator(op store.Op) bool { return common.ImplicitEnd(op.Region(0)) == 0 }
