package edit

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// InTextOrder sorts ops as they stand in the IR, an op ahead of those in it, and drops repeats.
func InTextOrder(ops []store.Op) []store.Op {
	var places blockPlaces
	slices.SortFunc(ops, places.compare)
	return slices.Compact(ops)
}

// Outermost returns, in text order and once each, the ops of a list that are not nested in another of them.
func Outermost(ops []store.Op) []store.Op {
	listed := make(map[store.Op]bool, len(ops))
	for _, op := range ops {
		listed[op] = true
	}
	return InTextOrder(slices.DeleteFunc(slices.Clone(ops), func(op store.Op) bool { return IsInsideAny(op, listed) }))
}

// IsInsideAny reports whether op is nested in one of the ops.
func IsInsideAny(op store.Op, ops map[store.Op]bool) bool {
	op = op.Parent()
	for op.Exists() && !ops[op] {
		op = op.Parent()
	}
	return op.Exists()
}

// blockPlaces numbers the blocks of each op that it has met, across all that op's regions.
type blockPlaces map[store.Block]int

func (p *blockPlaces) of(b store.Block) int {
	if _, ok := (*p)[b]; !ok && b.Exists() && b.Parent().Exists() {
		if *p == nil {
			*p = blockPlaces{}
		}
		for region := range b.Parent().Regions() {
			for block := range region.Blocks() {
				(*p)[block] = len(*p) + 1
			}
		}
	}
	return (*p)[b]
}

func depthOf(op store.Op) (depth int) {
	for ; op.Exists(); op = op.Parent() {
		depth++
	}
	return depth
}

func (p *blockPlaces) compare(a, b store.Op) int {
	deeper := 0
	if a.Block() != b.Block() {
		deeper = depthOf(a) - depthOf(b)
		for range deeper {
			a = a.Parent()
		}
		for range -deeper {
			b = b.Parent()
		}
		for a.Parent() != b.Parent() {
			a, b = a.Parent(), b.Parent()
		}
	}
	switch {
	case a == b:
		return deeper
	case a.Block() != b.Block():
		return cmp.Compare(p.of(a.Block()), p.of(b.Block()))
	case a.IsBefore(b):
		return -1
	}
	return 1
}
