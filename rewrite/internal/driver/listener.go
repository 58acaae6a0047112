package driver

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Inserted pushes a new or moved op, after those inside it.
func (w *worker) Inserted(op store.Op) {
	if op.Has(store.Fresh) && !op.Has(store.Moved) && !w.isBeingTaken(op) {
		w.built += edit.Weight(op)
		if w.event != nil {
			w.event.Added = append(w.event.Added, op.Name().Text)
		}
	}
	if op.NumRegions() > 0 && w.unit.Contains(op) {
		w.pushNested(op)
	}
	w.push(op)
}

// isBeingTaken tells an op that comes with its block from one that was just created there, which has the current origin.
func (w *worker) isBeingTaken(op store.Op) bool { return op.Origin() != w.editor.Origin }

func (w *worker) pushNested(op store.Op) {
	start := len(w.stack)
	for nested := range op.Walk() {
		if w.effort++; nested != op {
			w.add(nested)
		}
	}
	if !w.BottomUp {
		slices.Reverse(w.stack[start:])
	}
}

// Changed pushes an op that was edited in place.
func (w *worker) Changed(op store.Op) {
	if op.ID() == w.unit.ID() {
		w.home = store.Block{} // its blocks may have gone elsewhere
		return
	}
	w.push(op)
}

// Erasing pushes the producers that are left with at most one user, and takes op off the stack.
func (w *worker) Erasing(op store.Op) {
	if w.event != nil {
		w.event.Removed = append(w.event.Removed, op.Name().Text)
	}
	if !op.Has(store.Fresh) {
		w.progress()
	}
	if w.fateOf(op)&isSymbol != 0 {
		w.noteErasedSymbol(op)
	}
	w.pushProducers(op)
	op.Clear(store.Queued)
}

func (w *worker) pushProducers(op store.Op) {
	// Counting a value's users again for each of its places in a long list would be quadratic.
	const longList = 16
	var seen map[store.Value]bool
	if op.NumOperands() > longList {
		seen = map[store.Value]bool{}
	}
	for i := range op.NumOperands() {
		v := op.Operand(i)
		if seen != nil {
			if seen[v] {
				continue
			}
			seen[v] = true
		}
		producer := v.Definer()
		if producer.Exists() && (!w.isIdle(producer) || !w.isAtHome(producer)) && hasOneOtherUserAtMost(v, op) {
			w.push(producer)
		}
	}
}

func (w *worker) noteErasedSymbol(op store.Op) {
	if w.erasedSymbols == nil {
		w.erasedSymbols = map[string]uint32{}
	}
	if name := op.Attr("sym_name"); name != nil {
		w.erasedSymbols[name.Text] = w.editor.Origin
	}
}

func hasOneOtherUserAtMost(v store.Value, op store.Op) bool {
	var other uint32
	for use := v.FirstUse(); use.Exists(); use = use.Next() {
		switch user := use.User().ID(); {
		case user == op.ID() || user == other:
		case other != 0:
			return false
		default:
			other = user
		}
	}
	return true
}

// push adds op and then each op around it.
// It adds nothing if op is not in the unit, as in a copied region that no op has taken yet.
func (w *worker) push(op store.Op) {
	if op.Erased() {
		return
	}
	if w.isAtHome(op) {
		w.effort++
		w.add(op)
		return
	}
	if op.Parent() == w.unit {
		w.home = op.Block()
	}
	stack, suspects := len(w.stack), len(w.suspects)
	for ; op.Exists(); op = op.Parent() {
		if op.ID() == w.unit.ID() {
			return
		}
		w.effort++
		w.add(op)
	}
	for _, id := range w.stack[stack:] {
		w.module.Op(id).Clear(store.Queued)
	}
	w.stack, w.suspects = w.stack[:stack], w.suspects[:suspects]
}

func (w *worker) isAtHome(op store.Op) bool { return w.home.Exists() && op.Block().ID() == w.home.ID() }

// add has op visited again.
func (w *worker) add(op store.Op) {
	if w.Once {
		w.suspects = append(w.suspects, op)
	} else {
		w.enqueue(op)
	}
}
