package driver

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A fate says what can happen to the ops of some name.
type fate uint8

const (
	decided  fate = 1 << iota
	mayMatch      // a pattern has a root of that name
	mayDie        // one that is unused may be dead
	isSymbol
)

func (w *worker) fateOf(op store.Op) fate {
	if id := int(op.NameID()); id < len(w.fates) && w.fates[id] != 0 {
		return w.fates[id]
	}
	return w.decideFate(op)
}

func (w *worker) decideFate(op store.Op) fate {
	f := decided
	if w.machine.MayMatch(op) {
		f |= mayMatch
	}
	switch def := op.Name().Def; {
	case def == nil || def.Traits.Has(ods.IsTerminator):
	case def.Traits.Has(ods.Symbol):
		f |= isSymbol
	case def.Effects&lasting == 0 || def.Effects&ods.EffectsComputed != 0:
		f |= mayDie
	}
	w.fates = append(w.fates, make([]fate, max(0, int(op.NameID())+1-len(w.fates)))...)
	w.fates[op.NameID()] = f
	return f
}

// isIdle reports whether a visit to op can do nothing. Such an op is never queued, which keeps the others' order.
func (w *worker) isIdle(op store.Op) bool { return w.fateOf(op)&(mayMatch|mayDie) == 0 }

// judge tells what a visit to op is to do: erase it, apply a variant, or neither.
func (w *worker) judge(op store.Op) (isDead bool, variant *compiled.Variant, err error) {
	f := w.fateOf(op)
	if f&mayDie != 0 && !op.IsUsed() && w.isDead(op) {
		return true, nil, nil
	}
	if f&mayMatch != 0 {
		variant, err = w.machine.Match(op)
	}
	return false, variant, err
}
