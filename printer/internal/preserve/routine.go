package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Nearly all edits are routine: they leave nothing to note in the plan. Telling so only reads, so that goroutines can share
// that work, and leave just the other edits to be surveyed in order.

// surveyInParallel surveys the ops of a large block that has not been displaced.
func (p *plan) surveyInParallel(b store.Block, isTop bool) {
	survey := func(own batch, end store.Op) { p.surveyOps(own.first, end, own.placer, site{}, isTop) }
	p.deal(b, survey, func(batches []batch) {
		routine := make([]bool, len(batches)-1)
		if !p.aliases.mayMove() {
			parallel.Each(len(routine), p.workers, func(_, i int) {
				routine[i] = areRoutine(batches[i].first, batches[i+1].first, batches[i].placer)
			})
		}
		for i, isRoutine := range routine {
			if !isRoutine {
				survey(batches[i], batches[i+1].first)
			}
		}
	})
}

// areRoutine reports whether the ops of a block with text are routine, from first up to end, which may be none.
func areRoutine(first, end store.Op, placer placer) bool {
	for op := first; op != end; op = op.Next() {
		if !op.Has(store.Edited | store.Implicit) {
			placer.pass(op)
		} else if at, inPlace := placer.place(op); needsSurvey(op) && !isRoutine(op, at, inPlace) {
			return false
		}
	}
	return true
}

func isRoutine(op store.Op, at uint32, inPlace bool) bool {
	if op.Has(store.Opaque | store.Moved | store.Implicit) {
		return false
	}
	if !inPlace && op.Has(store.Replacement) { // no other fresh op has names from the source
		return false
	}
	for i := 0; i < op.NumOperands() && op.Has(store.Fresh|store.OperandsChanged); i++ {
		if v := op.Use(i).Value(); isUnsettled(v, at) {
			return false
		}
	}
	return op.NumRegions() == 0 || holdsRoutine(op)
}

// isUnsettled reports whether a use of v at an offset needs a note in the plan.
func isUnsettled(v store.Value, at uint32) bool {
	definer := v.Definer()
	if v.NameAt() == 0 {
		return definer.Exists() && !definer.Has(store.Fresh)
	}
	return v.NameAt() > at || definer.Exists() && definer.Span().End > at
}

func holdsRoutine(op store.Op) bool {
	for region := range op.Regions() {
		for b := range region.Blocks() {
			if b.IsTaken() || !b.HasText() || !areRoutine(b.First(), store.Op{}, newPlacer(b)) {
				return false
			}
		}
	}
	return !op.Has(store.OperandsChanged | store.Outdated)
}
