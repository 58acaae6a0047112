package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// Each default limit is a base, which small inputs may use up in a few tens of milliseconds, and a share for the input.
const (
	baseRewrites, rewritesPerOp = 100_000, 100
	stalledPerOp                = 8
	baseGrowth, growthPerWeight = 2_000_000, 64
	effortPerGrowth             = 4
	growthPerAllowedRewrite     = 16
)

// A budget stops a unit whose rewrites will not end.
type budget struct {
	maxRewrites, maxStalled, maxBuilt int
	// built is the weight of all the ops that were created, erased or not.
	built int
	// lastProgress is the last rewrite that erased an op of the input, or came to an op that the sweep had not reached.
	// Both can happen only so often, so a long run without either is taken for a cycle.
	lastProgress int
	// effort counts the ops pushed since then, which catches a cycle of slow rewrites long before their number does.
	effort   int
	lowWater int // the shortest that the stack has been at a rewrite of this sweep
}

func (w *worker) setBudget(ops, size int) {
	w.maxRewrites, w.maxStalled = baseRewrites+rewritesPerOp*ops, baseRewrites+stalledPerOp*ops
	if w.MaxRewrites > 0 {
		w.maxRewrites, w.maxStalled = w.MaxRewrites, w.MaxRewrites
	}
	w.maxBuilt = baseGrowth + growthPerWeight*size + growthPerAllowedRewrite*min(w.MaxRewrites, 1<<26)
}

func (w *worker) progress() { w.lastProgress, w.effort = w.rewrites, 0 }

func (w *worker) checkBudget() error {
	switch {
	case w.rewrites > w.maxRewrites:
		return w.stillFiring(w.fired, w.rewrites/2, w.rewriteLimitReached())
	case w.rewrites-w.lastProgress > w.maxStalled || w.effort > effortPerGrowth*w.maxBuilt:
		return w.stillFiring(w.fired, (w.lastProgress+w.rewrites)/2,
			fmt.Sprintf("%d rewrites in a row made no progress, so they seem to be a cycle (--max-rewrites allows more)", w.rewrites-w.lastProgress))
	case w.built+w.machine.Growth().Total > w.maxBuilt:
		return w.stillFiring(w.fired, w.rewrites/2,
			fmt.Sprintf("the IR keeps growing, to far beyond the input's size in %d rewrites (--max-rewrites allows more)", w.rewrites))
	}
	return nil
}

func (w *worker) rewriteLimitReached() string {
	return fmt.Sprintf("the limit of %s was reached (--max-rewrites sets it)", phrase.Count(cmp.Or(w.MaxRewrites, w.maxRewrites), "rewrite"))
}

// tooManySweeps reports the last sweep, before which there had been so many rewrites.
func (w *worker) tooManySweeps(before int) error {
	what := fmt.Sprintf("sweep %d, the last that is allowed, still changed the IR (--max-iterations sets the limit)", w.MaxIterations)
	if w.rewrites == before {
		return diag.Errorf(w.unit.Place(), "%s; it erased dead code", what)
	}
	return w.stillFiring(w.fired, before, what)
}

// stillFiring returns an error that names the patterns that fired after the unit's first so many rewrites.
func (w *worker) stillFiring(fired []tally, since int, what string) error {
	recent := slices.DeleteFunc(slices.Clone(fired), func(t tally) bool { return t.last <= since })
	slices.SortFunc(recent, func(a, b tally) int { return cmp.Compare(b.last, a.last) })
	names := phrase.List(recent, func(t tally) string { return w.program.Patterns[t.pattern].Label() })
	fault := diag.Errorf(w.statementOf(recent[0]), "rewriting did not finish: %s; still firing: %s", what, names).
		Note(w.module.Place(recent[0].root), "%s last fired here", w.program.Patterns[recent[0].pattern])
	for _, t := range recent[1:min(len(recent), phrase.MostListed)] {
		fault = fault.Note(w.statementOf(t), "%s fired %s", w.program.Patterns[t.pattern], phrase.Count(t.count, "time"))
	}
	return fault
}

func (w *worker) statementOf(t tally) diag.Span {
	if site := w.program.SiteAt(t.at); site != nil {
		return site.Node.Span
	}
	return w.program.Patterns[t.pattern].Span
}
