package driver

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// lasting holds the effects that keep an unused op alive.
const lasting = ods.Writes | ods.Frees | ods.AllocatesOther | ods.EffectsUnknown

// isDead reports whether an unused op is to be erased.
func (w *worker) isDead(op store.Op) bool {
	if w.fateOf(op)&mayDie == 0 || op.Has(store.Opaque) || !w.EraseDead && op.Has(store.WasDead) {
		return false
	}
	if op.NumRegions() == 0 {
		return w.effects.Own(op)&lasting == 0
	}
	// A loop is visited again after each rewrite in it, so what kept it alive last time is tried first.
	if witness := w.witnesses[op]; witness.Exists() && !witness.Erased() && w.keepsAlive(witness, op) {
		return false
	}
	if witness := w.effects.Find(op, lasting); witness.Exists() {
		if w.witnesses == nil {
			w.witnesses = map[store.Op]store.Op{}
		}
		w.witnesses[op] = witness
		return false
	}
	return !holdsOpaque(op) && !edit.OutsideUser(op).Exists()
}

// keepsAlive reports whether witness has lasting effects that count as op's.
func (w *worker) keepsAlive(witness, op store.Op) bool {
	if w.effects.Own(witness)&lasting == 0 {
		return false
	}
	for witness != op {
		if witness = witness.Parent(); !witness.Exists() || !witness.HasTrait(ods.RecursiveMemoryEffects) {
			return false
		}
	}
	return true
}

func holdsOpaque(op store.Op) bool {
	if len(op.Module().OpaqueOps) > 0 {
		for nested := range op.Walk() {
			if nested.Has(store.Opaque) {
				return true
			}
		}
	}
	return false
}

// eraseSuspects stands in, with Once, for the visits that would erase what an edit left dead.
func (w *worker) eraseSuspects() {
	for len(w.suspects) > 0 {
		op := w.suspects[len(w.suspects)-1]
		if w.suspects = w.suspects[:len(w.suspects)-1]; !op.Erased() && !op.IsUsed() && w.isDead(op) {
			w.editor.Erase(op)
		}
	}
}

// removeUnreachableBlocks reports whether there were any.
func (w *worker) removeUnreachableBlocks() (removed bool) {
	if !w.EraseDead || len(w.branching) == 0 {
		return false
	}
	for _, region := range w.branching {
		if !region.Parent().Erased() {
			for _, block := range unreachableBlocks(region) {
				w.editor.EraseBlock(block)
				removed = true
			}
		}
	}
	w.eraseSuspects()
	w.editor.Recycle()
	return removed
}

// unreachableBlocks returns none if one of them holds an opaque op, which must stay and may use the others' values.
func unreachableBlocks(region store.Region) (blocks []store.Block) {
	reached := map[uint32]bool{region.Entry().ID(): true}
	for pending := []store.Block{region.Entry()}; len(pending) > 0; {
		last := pending[len(pending)-1].Last()
		pending = pending[:len(pending)-1]
		// A rewrite may have put ops behind the branch, which is for the verifier to report.
		for last.Exists() && last.NumSuccessors() == 0 {
			last = last.Prev()
		}
		for i := 0; last.Exists() && i < last.NumSuccessors(); i++ {
			if next := last.Successor(i); !reached[next.ID()] {
				reached[next.ID()], pending = true, append(pending, next)
			}
		}
	}
	for block := range region.Blocks() {
		if reached[block.ID()] {
			continue
		}
		for op := range block.Ops() {
			if holdsOpaque(op) {
				return nil
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}
