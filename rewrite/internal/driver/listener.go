package driver

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A worker is the store.Listener of its editor. What it pushes, and in what order, follows upstream's driver.

// Created counts a new op, and clears the marks that an erased op with the same ID has left.
func (w *worker) Created(op store.Op) {
	*w.marks.At(op) = isNew
	w.built += edit.Weight(op)
	if w.event != nil {
		w.event.Added = append(w.event.Added, op.Name().Text)
	}
}

// Derived lets a new op stay unused if the op that it stands for could.
func (w *worker) Derived(op, from store.Op) { *w.marks.At(op) |= *w.marks.At(from) & wasUnused }

// Inserted pushes a new or moved op, after those inside it.
func (w *worker) Inserted(op store.Op) {
	if op.NumRegions() > 0 && w.unit.Contains(op) {
		w.pushNested(op)
	}
	w.push(op)
}

// Changed pushes an op that was edited in place.
func (w *worker) Changed(op store.Op) {
	if op == w.unit {
		w.unitBlock = store.Block{} // its blocks may have gone elsewhere
		return
	}
	w.push(op)
}

// Erasing pushes the producers that are left with at most one user, and takes op off the stack.
func (w *worker) Erasing(op store.Op) {
	if w.event != nil {
		w.event.Removed = append(w.event.Removed, op.Name().Text)
	}
	if op.HasTrait(ods.Symbol) {
		w.noteErasedSymbol(op)
	}
	w.pushProducers(op)
	m := w.marks.At(op)
	*m &^= queued
	if *m&isNew == 0 {
		w.noteProgress()
	}
}

func (w *worker) noteErasedSymbol(op store.Op) {
	if w.erasedSymbols == nil {
		w.erasedSymbols = map[string]store.Origin{}
	}
	if name := op.Attr(store.SymbolName); name != nil {
		w.erasedSymbols[name.Text] = w.editor.Origin
	}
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
		if !producer.Exists() || !w.needsVisit(producer) && w.isInUnitBlock(producer) {
			continue // there is nothing to visit, not even an op around the producer
		}
		if hasOneOtherUserAtMost(v, op) {
			w.push(producer)
		}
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
