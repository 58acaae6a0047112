package parser_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// longBody returns the lines of a block in which each op uses earlier values, near and far.
func longBody(length int) []string {
	rng := rand.New(rand.NewPCG(3, 4))
	lines := []string{"%v0 = arith.addi %x, %x : i32", `%g:2, %h = "t.three"() : () -> (i32, i32, i32)`}
	for i := 1; i < length; i++ {
		v := func() string { return fmt.Sprintf("%%v%d", i-1-rng.IntN(min(i, 1<<rng.IntN(14)))) }
		lines = append(lines, fmt.Sprintf("%%v%d%s", i, []string{
			" = arith.muli " + v() + ", " + v() + " : i32 loc(#l)",
			" = arith.addi %g#1, %h : i32",
			fmt.Sprintf(", %%w%d:2 = \"t.three\"(%s, %%x) : (i32, i32) -> (i32, i32, i32)", i, v()),
			" = scf.execute_region -> i32 {\n    %inner = arith.subi " + v() + ", %g : i32\n    scf.yield %inner : i32\n  }",
		}[rng.IntN(4)]))
	}
	return lines
}

// usesOf lists the uses of each result in their order, which decides the order of rewrites.
func usesOf(m *store.Module) (starts []uint32) {
	for op := range m.Top.Walk() {
		for _, v := range op.Operands().All() {
			starts = append(starts, v.NameAt(), uint32(v.NumUses()))
		}
		for _, v := range op.Results().All() {
			for use := range v.Uses() {
				starts = append(starts, use.At())
			}
		}
	}
	return starts
}

func TestWorkersReadTheLongBlockThatOneDoes(t *testing.T) {
	body := longBody(5000)
	for name, test := range map[string]struct{ early, late, fault string }{
		"plain":              {},
		"opaque below":       {late: "my.op %v7, %v4900"},
		"opaque above":       {early: "%o = my.op %v7", late: "arith.addi %o, %o : i32"},
		"misfit":             {late: "%m = arith.addi %v7 with %v8 : i32"},
		"inferred type":      {late: "%c = arith.cmpi eq, %v7, %v8 : i32\n  %d = shape.index_to_size %i"},
		"another block":      {late: "cf.br ^next\n^next:"},
		"used above":         {early: "arith.addi %v4000, %x : i32", fault: "does not dominate"},
		"undefined":          {late: "arith.addi %none, %x : i32", fault: "'%none' is not defined"},
		"another type":       {late: "arith.addi %v7, %v7 : i8", fault: "its type is 'i32'"},
		"no such result":     {late: "arith.addi %g#2, %x : i32", fault: "no result number 2"},
		"defined twice":      {late: "%v7 = arith.addi %x, %x : i32", fault: "defined twice"},
		"hidden by a region": {early: "%inner = arith.addi %x, %x : i32", fault: "defined twice"},
		"hides in a region":  {late: "scf.execute_region {\n    %v7 = arith.addi %x, %x : i32\n    scf.yield\n  }", fault: "defined twice"},
	} {
		t.Run(name, func(t *testing.T) {
			lines := slices.Concat(body[:2000], []string{test.early}, body[2000:4950], []string{test.late}, body[4950:])
			text := "func.func @f(%x: i32, %i: index) {\n  " + strings.Join(lines, "\n  ") + "\n  return\n}\n#l = loc(\"f\":1:2)\n"
			read := func(workers int) (string, []uint32) {
				module, err := parser.Parse("input.mlir", []byte(text), parser.Workers(workers))
				if test.fault != "" {
					require.ErrorContains(t, err, test.fault)
					return err.Error(), nil
				}
				require.NoError(t, err)
				return module.Warnings().Error() + casetest.Print(t, module, printer.DebugInfo()), usesOf((*store.ModuleHandle)(module).Module())
			}
			alone, usesAlone := read(1)
			shared, usesShared := read(3)
			require.True(t, alone == shared, "the results differ")
			require.True(t, slices.Equal(usesAlone, usesShared), "the uses differ")
		})
	}
}
