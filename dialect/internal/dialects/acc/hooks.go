// Package acc holds what the acc dialect keeps in code and not in its definitions.
package acc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	segmented := clause{groups: 2, sizes: 3}.directive()
	flagged := syntax.Directive{Parse: parseFlagOrValues, Print: printFlagOrValues, Fits: fitsFlagOrValues}
	return &syntax.Dialect{
		OpsLike: opHooks,
		Directives: map[string]syntax.Directive{
			"DeviceTypeOperands":                clause{groups: 2}.directive(),
			"DeviceTypeOperandsWithKeywordOnly": clause{groups: 2, bare: 3}.directive(),
			"DeviceTypeOperandsWithSegment":     segmented,
			"NumGangs":                          segmented,
			"WaitClause":                        clause{groups: 2, sizes: 3, devnums: 4, bare: 5}.directive(),
			"GangClause":                        clause{roles: 2, groups: 3, sizes: 4, bare: 5}.directive(),
			"OperandWithKeywordOnly":            flagged,
			"OperandsWithKeywordOnly":           flagged,

			"AccVar":     {Parse: parseAccVar, Print: printAccVar},
			"RecipeSym":  {Parse: parseRecipe, Print: printRecipe},
			"Var":        {Parse: parseVar, Print: printVar},
			"VarPtrType": {Parse: parseVarType, Print: printVarType},

			"CombinedConstructsLoop": {Parse: parseCombined, Print: printCombined},
			"LoopControl":            {Parse: parseControl, Print: printControl, Fits: fitsControl},

			"BindName":            {Parse: parseBindings, Print: printBindings, Fits: fitsBindings},
			"DeviceTypeArrayAttr": {Parse: parseLevel, Print: printLevel, Fits: fitsLevel},
			"RoutineGangClause":   {Parse: parseGangLevel, Print: printGangLevel, Fits: fitsGangLevel},
		},
	}
}

// opHooks checks that a data clause's variable has the same type on the host and on the device.
func opHooks(def *ods.Op) syntax.Op {
	mayDiffer := []string{"acc.getdeviceptr", "acc.private", "acc.firstprivate", "acc.firstprivate_map", "acc.reduction"}
	hasBoth := def.OperandIndex("var") >= 0 && (def.OperandIndex("accVar") >= 0 || def.ResultIndex("accVar") >= 0)
	if !hasBoth || slices.Contains(mayDiffer, def.Name) {
		return syntax.Op{}
	}
	return common.Verified(func(op store.Op) error {
		return common.CheckType("the variable on the device", op.Group("accVar").At(0).Type(), op.Group("var").At(0).Type())
	})
}
