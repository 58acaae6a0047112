// Package acc holds what the acc dialect keeps in code and not in its definitions.
package acc

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	segmented := clause{groups: 2, sizes: 3}.directive()
	flagged := syntax.Directive{Parse: parseFlagOrValues, Print: printFlagOrValues, Fits: fitsFlagOrValues}
	return &syntax.Dialect{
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
