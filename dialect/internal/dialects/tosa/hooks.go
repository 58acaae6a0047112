// Package tosa holds what the tosa dialect keeps in code and not in its definitions.
package tosa

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"tosa.cond_if":    {Parse: parseIf, Print: printIf, Verify: verifyIf},
			"tosa.while_loop": {Parse: common.ParseWhile, Print: common.PrintWhile, Verify: verifyWhile, Fits: fitsWhile},
			"tosa.variable":   {Fits: fitsVariable},
			"tosa.concat":     {Verify: verifyConcat, Infer: inferConcat},
			"tosa.equal":      {Verify: verifyComparison, Infer: inferComparison},
		},
		OpsLike: func(def *ods.Op) (hooks syntax.Op) {
			if def.SyntaxInCpp {
				hooks.Parse, hooks.Print = parseWithEnums, printWithEnums
			}
			if strings.HasPrefix(def.Name, "tosa.reduce_") {
				hooks.Infer = inferReduction
			}
			hooks.Verify = verifier(def)
			return hooks
		},
		Directives: map[string]syntax.Directive{
			"VariableOpTypeOrInitialValue": {Parse: parseVariableType, Print: printVariableType},
		},
	}
}
