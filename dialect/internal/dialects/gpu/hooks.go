// Package gpu holds what the gpu dialect keeps in code and not in its definitions.
package gpu

import (
	"cmp"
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
			"gpu.func":        {Parse: parseFunc, Print: printFunc, Verify: verifyFunc, Fits: fitsFunc},
			"gpu.return":      {Verify: common.VerifyReturn},
			"gpu.launch":      {Parse: parseLaunch, Print: printLaunch, Verify: verifyLaunch, Fits: fitsLaunch},
			"gpu.launch_func": {Verify: verifyLaunchFunc, Fits: fitsClusters},
			"gpu.binary":      {Fits: func(op store.Op) bool { return op.Attr("offloadingHandler") != nil }},
			"gpu.warp_execute_on_lane_0": {
				Format: "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)? " +
					"(`->` custom<ResultTypes>(type($results))^)? $warpRegion attr-dict",
				Verify: verifyWarpExecute,
			},
		},
		OpsLike: func(def *ods.Op) syntax.Op {
			if def.Attr(dimension) != nil && def.HasTrait("OpAsmOpInterface") {
				return syntax.Op{Names: nameByDimension}
			}
			return syntax.Op{Format: withMatricesInFull(def), Verify: verifier(def.Name)}
		},
		Types: map[string]syntax.Type{matrixType: {Parse: parseMatrixType, Print: printMatrixType}},
		Directives: map[string]syntax.Directive{
			"AllReduceOperation": {Parse: parseReduction, Print: printReduction},
			"AsyncDependencies":  {Parse: parseAsync, Print: printAsync},
			"LaunchDimType":      {Parse: parseSizeType, Print: printSizeType},
			"LaunchFuncOperands": {Parse: parseKernelArgs, Print: printKernelArgs},
			"Object":             {Parse: parseObject, Print: printObject},
			"OffloadingHandler":  {Parse: parseHandler, Print: printHandler},
			"ResultTypes":        {Parse: parseResultTypes, Print: printResultTypes},
		},
	}
}

// withMatricesInFull returns the op's format with the name of each matrix type kept, or "" if the op has no such operand
// or result. Upstream strips the name only from types that ODS defines.
func withMatricesInFull(def *ods.Op) (format string) {
	for _, group := range slices.Concat(def.Operands, def.Results) {
		if group.Type != nil && group.Type.Class == matrixType && len(def.Formats) == 1 {
			element := "type($" + group.Name + ")"
			format = strings.Replace(cmp.Or(format, def.Formats[0]), " "+element, " qualified("+element+")", 1)
		}
	}
	return format
}

const dimension = "dimension"

// nameByDimension gives names such as %thread_id_x.
func nameByDimension(op store.Op, name func(store.Value, string)) {
	name(op.Result(0), strings.TrimPrefix(op.Name().Text, "gpu.")+"_"+common.CaseOf(op, dimension))
}

func verifyWarpExecute(op store.Op) error {
	body := op.Region(0)
	err := common.CheckCount("block arguments, one for each of 'args'", body.Entry().NumArgs(), op.NumOperands()-1)
	if end := common.Terminator(body); err == nil && end.Is("gpu.yield") {
		return common.CheckCount("yielded values, one for each result", end.NumOperands(), op.NumResults())
	}
	return err
}
