package driver

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// A worklist holds the ops that wait for a visit.
type worklist struct {
	// stack holds their IDs. An entry whose op is not marked as queued is left from an op that was erased.
	stack []uint32
	// maybeDead takes the place of the stack, with Once, for the ops that an edit disturbs.
	maybeDead []store.Op
	// unitBlock is none, or a block whose parent is the unit. Most edits are there, and for those push need not climb.
	unitBlock store.Block
}

// pop returns the next op to visit, or none.
func (w *worker) pop() store.Op {
	for len(w.stack) > 0 {
		op := w.run.Module.Op(w.stack[len(w.stack)-1])
		w.stack = w.stack[:len(w.stack)-1]
		if m := w.marks.At(op); *m&queued != 0 {
			*m &^= queued
			return op
		}
	}
	return store.Op{}
}

// enqueue puts op on the stack. One that is already waiting keeps its place.
func (w *worker) enqueue(op store.Op) {
	if !w.needsVisit(op) {
		return
	}
	m := w.marks.At(op)
	if *m&queued != 0 {
		return
	}
	*m |= queued
	w.stack = append(grow.Doubled(w.stack), op.ID())
}

// revisit adds an op that an edit has disturbed.
func (w *worker) revisit(op store.Op) {
	w.pushes++
	if w.Once {
		w.maybeDead = append(w.maybeDead, op)
	} else {
		w.enqueue(op)
	}
}

// push adds op and then each op around it.
// It adds nothing if op is not in the unit, as in a copied region that no op has taken yet.
func (w *worker) push(op store.Op) {
	switch {
	case op.Erased():
	case w.isInUnitBlock(op):
		w.revisit(op)
	case w.unit.Contains(op):
		if op.Parent() == w.unit {
			w.unitBlock = op.Block()
		}
		for ; op != w.unit; op = op.Parent() {
			w.revisit(op)
		}
	}
}

func (w *worker) isInUnitBlock(op store.Op) bool {
	return w.unitBlock.Exists() && op.Block().ID() == w.unitBlock.ID()
}

// pushNested adds the ops inside op, so that they come off in the order of a sweep.
func (w *worker) pushNested(op store.Op) {
	start := len(w.stack)
	for nested := range op.Walk() {
		if nested != op {
			w.revisit(nested)
		}
	}
	if !w.BottomUp {
		slices.Reverse(w.stack[start:])
	}
}

// A filler queues the ops of a unit, and measures them.
type filler struct {
	*worker
	// marksDead is set if what is dead now is to be marked, and so kept.
	marksDead   bool
	ops, weight int
	branching   []store.Region
	// around holds, with BottomUp, the ops around the current one that have yet to be queued.
	around []store.Op
}

// fill queues the ops of the unit, so that they come off in text order, or with BottomUp in reverse post-order.
// It returns the regions, outer ones first, that may have unreachable blocks to erase.
func (w *worker) fill(isFirst bool) []store.Region {
	w.stack = w.stack[:0]
	f := filler{worker: w, marksDead: isFirst && !w.EraseDead}
	f.fillFrom(w.unit)
	if !w.BottomUp {
		slices.Reverse(w.stack)
	}
	w.lowestStack = len(w.stack)
	if isFirst {
		w.setBudget(f.ops, f.weight)
	}
	return f.branching
}

func (f *filler) fillFrom(parent store.Op) {
	for i := range parent.NumRegions() {
		region := parent.Region(i)
		if !region.IsEmpty() && !region.HasOneBlock() {
			f.noteBranching(region)
		}
		for block := region.Entry(); block.Exists(); block = block.Next() {
			for op := block.First(); op.Exists(); op = op.Next() {
				f.add(op)
			}
		}
	}
}

func (f *filler) noteBranching(region store.Region) {
	if !f.marksDead {
		f.branching = append(f.branching, region)
		return
	}
	for _, block := range f.dead.Unreachable(region) {
		f.wasUnreachable[block] = true
	}
}

func (f *filler) add(op store.Op) {
	f.ops++
	f.weight += edit.Weight(op)
	if f.marksDead && !op.IsUsed() {
		*f.marks.At(op) |= wasUnused
	}
	if !f.BottomUp {
		f.enqueue(op)
		if op.NumRegions() > 0 {
			f.fillFrom(op)
		}
		return
	}
	// Upstream pushes each op in post-order with the ops around it, so a parent goes in just after its first leaf.
	f.around = append(f.around, op)
	f.fillFrom(op)
	for _, waiting := range slices.Backward(f.around) {
		f.enqueue(waiting)
	}
	f.around = f.around[:0]
}
