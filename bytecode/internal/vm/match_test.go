package vm_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/compile"
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/vm"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

func TestMatchingDoesNotAllocate(t *testing.T) {
	file, err := pdl.Parse("p.pdll", []byte(`#include "std.pdll"
Pattern {
  let root = op<t.a | t.b>(x: Value<type<"i8">>, rest: ValueRange<ts: TypeRange>);
  let user = op<>(root.0, op<t.constant> {value = k: Attr}.0) -> (ts);
  definingOp(x) != root;
  size(rest) == 1;
  k == 7;
  rewrite root with { erase user; };
}`), pdl.IncludeFS(patterns.FS))
	require.NoError(t, err)
	graph := (*pattern.Handle)(file).File()
	program, messages := compile.Stage(graph.Patterns, nil, graph.Dialects, nil)
	require.Empty(t, messages)
	module, err := parser.Parse("in.mlir", []byte(`
%seven = "t.constant"() {value = 7 : i8} : () -> i8
%eight = "t.constant"() {value = 8 : i8} : () -> i8
%a = "t.a"(%seven, %eight) : (i8, i8) -> i8
%b = "t.b"(%a, %a) : (i8, i8) -> i8
%0 = "t.user"(%b, %seven) : (i8, i8) -> i8
%1 = "t.user"(%b, %eight) : (i8, i8) -> i8`))
	require.NoError(t, err)

	m := (*store.ModuleHandle)(module).Module()
	machine, ops, matches := vm.New(t.Context(), program, m), slices.Collect(m.Top.Walk()), 0
	allocations := testing.AllocsPerRun(10, func() {
		matches = 0
		for _, op := range ops {
			if variant, _ := machine.Match(op); variant != nil {
				matches++
			}
		}
	})
	require.Equal(t, 1, matches)
	require.Zero(t, allocations)
}
