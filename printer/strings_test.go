package printer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func TestTextOfOneOp(t *testing.T) {
	m := parse(t, `!v = vector<17xi8>
func.func @f(%c: i1) {
  %big = arith.constant dense<[`+strings.Repeat("1, ", 16)+`2]> : !v
  %r:2 = scf.if %c -> (!v, i1) { scf.yield %big, %c : !v, i1 } else { scf.yield %big, %c : !v, i1 }
  return
}`)
	constant, branch := find(m, "arith.constant"), find(m, "scf.if")
	require.Equal(t, "%big = arith.constant dense<...> : vector<17xi8>", render.OpLine(constant))
	require.Equal(t, "%r:2 = scf.if %c -> (vector<17xi8>, i1) {...} else {...}", render.OpLine(branch))
	require.Contains(t, render.OpString(branch), "{\n  scf.yield %big, %c : vector<17xi8>, i1\n} else {\n")
	require.Equal(t, "%r#1", render.ValueName(branch.Result(1)))

	e := m.Edit(store.Op{})
	defer e.Close()
	invalid := e.Create(&store.OpState{Name: branch.Name(), Types: []*store.Type{m.I1}})
	require.Empty(t, render.ValueName(invalid.Result(0)))
	require.Equal(t, `%new0 = "scf.if"() : () -> i1`, render.OpLine(invalid))
}
