package store_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/stretchr/testify/require"
)

func TestOnlyUnusedAttrsAreFreed(t *testing.T) {
	m := store.NewModule(newContext(), diag.NewSource("", nil).Span(0, 0))
	m.FreeUnusedAttrs()
	m.String(strings.Repeat("x", 16<<20-1000)) // uses up the allowance
	text := func(s string) *store.Attr { return m.String(strings.Repeat(s, 1<<14)) }

	unused, held := weak.Make(text("a")), text("b")
	op := m.Edit(store.Op{}).Create(&store.OpState{Name: m.OpName("t.op"), Attrs: m.EmptyDict.With("k", text("c"))})
	ids := map[uint32]bool{}
	for i := range 40_000 {
		ids[m.Int(m.I64, int64(i)).ID()] = true
		if i%2000 == 0 {
			runtime.GC()
		}
	}
	require.Same(t, held, text("b"))
	require.Same(t, op.Attr("k"), text("c"))
	require.True(t, slices.Contains(slices.Collect(m.Attrs), op.Attr("k")))
	require.Less(t, len(ids), 20_000)
	require.True(t, unused.Value() == nil)
}
