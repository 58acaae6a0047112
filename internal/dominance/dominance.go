// Package dominance tells which blocks, and so which values, come first on every path to a place in the IR.
package dominance

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Info keeps the trees of the regions that it is asked about. The zero value is ready, and serves one goroutine
// until a block or a branch changes. Other ops may come and go.
type Info struct {
	trees   map[store.Region]*Tree
	last    *Tree // nearly always the one that is wanted next
	spare   *Tree // no longer in use
	numbers store.SideTable[int32]
}

// Reset forgets the trees, which must not be used again.
func (in *Info) Reset() {
	if in.last != nil {
		*in = Info{spare: in.last, numbers: in.numbers}
	}
}

// Tree returns the tree of a region that has blocks.
func (in *Info) Tree(region store.Region) *Tree {
	if in.last != nil && in.last.region == region {
		return in.last
	}
	tree := in.trees[region]
	if tree == nil {
		tree, in.spare = in.spare, nil
		if tree == nil {
			tree = &Tree{numbers: &in.numbers}
		}
		tree.build(region)
		if in.trees == nil {
			in.trees = map[store.Region]*Tree{}
		}
		in.trees[region] = tree
	}
	in.last = tree
	return tree
}

// Dominates reports whether op may use value: it is defined on every path to op, with no op between the two that is
// isolated from above. Order does not matter in a graph region or in a block that is never reached. It does in the
// regions of an op with no definition.
func (in *Info) Dominates(value store.Value, op store.Op) bool {
	block := value.Block()
	op = Ancestor(op, value)
	switch {
	case !op.Exists():
		return false
	case op.Block() != block:
		return block.IsEntry() || in.Tree(block.Region()).Dominates(block, op.Block())
	case value.IsArgument() || value.Definer().IsBefore(op):
		return true
	case block.IsEntry():
		return block.Parent().HasTrait(ods.GraphRegions)
	}
	return !in.Tree(block.Region()).Reaches(block)
}

// Ancestor returns op, or the op around it, that lies directly in the region where value is defined.
// It returns none if there is no such op, or if the way there leads out of a region that is, or may be, isolated from above.
func Ancestor(op store.Op, value store.Value) store.Op {
	block := value.Block()
	if !block.Exists() {
		return store.Op{}
	}
	for region := block.Region(); op.Block().Exists(); {
		if op.Block().Region() == region {
			return op
		}
		if op.Block().Region().MayBeIsolated() {
			break
		}
		op = op.Parent()
		if !op.Exists() || op.HasTrait(ods.IsolatedFromAbove) {
			break
		}
	}
	return store.Op{}
}
