package dominance_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/dominance"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// reachableWithout returns the blocks that a path from the entry gets to without entering the barred one.
func reachableWithout(entry, barred store.Block) map[store.Block]bool {
	reached := map[store.Block]bool{}
	var visit func(store.Block)
	visit = func(b store.Block) {
		if b != barred && !reached[b] {
			reached[b] = true
			for i := range b.Last().NumSuccessors() {
				visit(b.Last().Successor(i))
			}
		}
	}
	visit(entry)
	return reached
}

func TestDominatorsAgreeWithTheDefinition(t *testing.T) {
	m := store.NewModule(store.NewContext((*syntax.DialectsHandle)(dialect.Builtin()).Dialects()), diag.NewSource("", nil).Span(0, 0))
	editor := m.Edit(store.Op{})
	var info dominance.Info
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		region, blocks := editor.NewRegion(), make([]store.Block, 2+random.IntN(24))
		for i := range blocks {
			blocks[i] = editor.NewBlock(nil)
			editor.AppendBlock(region, blocks[i])
		}
		for _, b := range blocks {
			branch := store.OpState{Name: m.OpName("t.branch")}
			for range (random.IntN(6) + 1) / 2 {
				branch.Successors = append(branch.Successors, blocks[1+random.IntN(len(blocks)-1)])
			}
			editor.Append(b, &branch)
		}

		info.Reset() // so that the tree is built in the memory of the last
		tree, reachable := info.Tree(region), reachableWithout(blocks[0], store.Block{})
		var open []store.Block // the blocks that dominate the one at hand
		for b := range tree.Blocks() {
			open = slices.DeleteFunc(append(open, b), func(a store.Block) bool { return !tree.Dominates(a, b) })
			for _, a := range blocks {
				require.Equal(t, tree.Dominates(a, b), slices.Contains(open, a))
			}
		}
		require.Len(t, slices.Collect(tree.Blocks()), len(reachable))
		for i, a := range blocks {
			require.Equal(t, reachable[a], tree.Reaches(a))
			bypassed := reachableWithout(blocks[0], a)
			for j, b := range blocks {
				if tree.Dominates(a, b) == bypassed[b] {
					t.Fatalf("seed %d: whether block %d dominates block %d should be %t", seed, i, j, !bypassed[b])
				}
			}
		}
	}
}
