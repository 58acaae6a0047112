// Package scf holds what the scf dialect keeps in code and not in its definitions.
package scf

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const yield = "scf.yield"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"scf.execute_region":     {Parse: parseExecuteRegion, Print: printExecuteRegion, Verify: verifyExecuteRegion},
			"scf.if":                 {Parse: parseIf, Print: printIf, Verify: verifyIf},
			"scf.index_switch":       {Verify: verifyIndexSwitch},
			"scf.for":                {Parse: parseFor, Print: printFor, Verify: verifyFor},
			"scf.while":              {Parse: common.ParseWhile, Print: common.PrintWhile, Verify: verifyWhile},
			"scf.parallel":           {Parse: parseParallel, Print: printParallel, Verify: verifyParallel},
			"scf.reduce":             {Verify: verifyReduce},
			"scf.forall":             {Parse: parseForall, Print: printForall, Verify: verifyForall},
			"scf.forall.in_parallel": {Parse: parseInParallel, Print: printInParallel, Verify: verifyInParallel},
		},
		Directives: map[string]syntax.Directive{"SwitchCases": {Parse: parseCases, Print: printCases}},
	}
}

// readCarried reads "(%a = %x, ...) -> (types)", which also gives the op its results.
func readCarried(r *syntax.Reader, s *syntax.State) ([]syntax.Argument, []syntax.Operand) {
	args, initial := r.Assignments()
	r.Expect("->")
	types := r.ResultTypes()
	s.AddResults(types...)
	common.SetAssignedTypes(r, args, initial, types)
	return args, initial
}

// writeCarried writes keyword and what readCarried reads, if anything is carried.
func writeCarried(w *syntax.Writer, op store.Op, keyword string, args, initial store.Range) {
	if initial.Len() > 0 {
		w.Text(" ", keyword)
		w.Assignments(args, initial)
		common.WriteParenResults(w, op)
	}
}
