// Package emitc holds what the emitc dialect keeps in code and not in its definitions.
package emitc

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/scf"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	variable := syntax.Directive{Parse: parseVariable, Print: printVariable, Fits: fitsVariable}
	cases := scf.Hooks().Directives["SwitchCases"]
	cases.Fits = fitsCases
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"emitc.do":         {Format: "custom<Block>($bodyRegion) `while` $conditionRegion attr-dict-with-keyword"},
			"emitc.expression": {Parse: parseExpression, Print: printExpression, Fits: fitsExpression},
			"emitc.for":        {Parse: parseFor, Print: printFor, Fits: fitsFor},
			"emitc.func":       common.Function(),
			"emitc.if":         {Format: "$condition $thenRegion (`else` $elseRegion^)? attr-dict"},
			"emitc.include":    {Parse: parseInclude, Print: printInclude, Fits: common.HasOnlyInherent},
			"emitc.return":     common.Verified(common.VerifyReturn),
		},
		Types: map[string]syntax.Type{arrayType: {Parse: parseArray, Print: printArray}},
		Directives: map[string]syntax.Directive{
			"Block":                            {Parse: parseBlock, Print: printBlock},
			"EmitCFieldOpTypeAndInitialValue":  variable,
			"EmitCGlobalOpTypeAndInitialValue": variable,
			"SwitchCases":                      cases,
		},
	}
}
