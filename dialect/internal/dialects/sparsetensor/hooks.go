// Package sparsetensor holds what the sparse_tensor dialect keeps in code and not in its definitions.
package sparsetensor

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"sparse_tensor.extract_iteration_space": {Infer: inferSpace, Verify: verifyLevels},
			"sparse_tensor.iterate":                 {Parse: parseIterate, Print: printIterate, Verify: verifyCarried, Fits: fitsIterate},
			"sparse_tensor.coiterate":               {Parse: parseCoiterate, Print: printCoiterate, Verify: verifyCarried, Fits: fitsCoiterate},
		},
		Types: map[string]syntax.Type{specifierType: {Parse: parseSpecifier, Print: printSpecifier}},
		Attrs: map[string]syntax.Attr{
			encodingAttr: {Parse: parseEncoding, Print: printEncoding},
			sliceAttr:    {Parse: parseSlice, Print: printSlice},
		},
		Directives: map[string]syntax.Directive{"LevelRange": {Parse: parseLevelRange, Print: printLevelRange}},
		AttrAlias: func(a *store.Attr) string {
			if a.Is(encodingAttr) {
				return "sparse"
			}
			return ""
		},
	}
}
