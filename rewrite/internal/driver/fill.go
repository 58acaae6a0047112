package driver

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A filler queues the ops of a unit, and measures them.
type filler struct {
	*worker
	markUnused bool
	ops, size  int
	// around holds, with BottomUp, the ops around the current one that have yet to be queued.
	around []store.Op
}

// fill queues the ops of the unit, so that they come off in text order, or with BottomUp in reverse post-order.
func (w *worker) fill(isFirst bool) {
	w.stack, w.branching = w.stack[:0], w.branching[:0]
	f := filler{worker: w, markUnused: isFirst && !w.EraseDead}
	f.fillFrom(w.unit)
	if !w.BottomUp {
		slices.Reverse(w.stack)
	}
	if w.lowWater = len(w.stack); isFirst {
		w.setBudget(f.ops, f.size)
	}
}

func (f *filler) fillFrom(parent store.Op) {
	for i := range parent.NumRegions() {
		region := parent.Region(i)
		if isBranching(region) {
			f.branching = append(f.branching, region)
		}
		for block := region.Entry(); block.Exists(); block = block.Next() {
			for op := block.First(); op.Exists(); op = op.Next() {
				f.ops, f.size = f.ops+1, f.size+edit.Weight(op)
				if f.markUnused && !op.IsUsed() {
					op.Set(store.WasDead)
				}
				if f.BottomUp {
					f.fillUpward(op)
					continue
				}
				if f.enqueue(op); op.NumRegions() > 0 {
					f.fillFrom(op)
				}
			}
		}
	}
}

// fillUpward pushes each op in post-order with the ops around it, so a parent goes in just after its first leaf.
func (f *filler) fillUpward(op store.Op) {
	f.around = append(f.around, op)
	f.fillFrom(op)
	for _, waiting := range slices.Backward(f.around) {
		f.enqueue(waiting)
	}
	f.around = f.around[:0]
}

// enqueue puts op on the stack. One that is already waiting keeps its place.
func (w *worker) enqueue(op store.Op) {
	if op.Has(store.Queued) || w.isIdle(op) {
		return
	}
	op.Set(store.Queued)
	if len(w.stack) == cap(w.stack) {
		w.stack = slices.Grow(w.stack, len(w.stack)) // doubling leaves less garbage than append does
	}
	w.stack = append(w.stack, op.ID())
}
