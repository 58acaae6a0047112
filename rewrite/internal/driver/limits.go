package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// A default limit is a base, which a small input uses up in a few tens of milliseconds, plus a share that grows with the unit.
// Growth is measured by edit.Weight.
const (
	baseRewrites, rewritesPerOp = 100_000, 100
	stalledPerOp                = 8
	baseGrowth, growthPerWeight = 2_000_000, 64
	growthPerAllowedRewrite     = 16
	pushesPerGrowth             = 4
)

// A budget stops a unit whose rewrites will not end.
//
// A rewrite makes progress if it erases an op that the step did not create, or if its root is an op that the sweep had
// not yet reached. Both can happen only so often, so a long run of rewrites with no progress is taken for a cycle.
type budget struct {
	maxRewrites int
	maxStalled  int // rewrites in a row with no progress
	maxBuilt    int

	built        int // the weight of all the ops that were created, erased or not
	lastProgress int // the number of the last rewrite that made progress
	// pushes counts the ops that edits have disturbed since then. It stops a cycle of slow rewrites long before maxStalled would.
	pushes int
	// lowestStack is the least height of the stack at any rewrite of this sweep. The sweep has not reached the ops below it.
	lowestStack int
}

func (w *worker) setBudget(ops, weight int) {
	w.maxRewrites = cmp.Or(w.MaxRewrites, baseRewrites+rewritesPerOp*ops)
	w.maxStalled = cmp.Or(w.MaxRewrites, baseRewrites+stalledPerOp*ops)
	w.maxBuilt = baseGrowth + growthPerWeight*weight + growthPerAllowedRewrite*min(w.MaxRewrites, 1<<26)
}

func (w *worker) noteProgress() {
	w.lastProgress = w.rewrites
	w.pushes = 0
}

// noteStackHeight is called for each rewrite, with the number of ops that still wait.
func (w *worker) noteStackHeight(height int) {
	if height < w.lowestStack {
		w.lowestStack = height
		w.noteProgress()
	}
}

// checkBudget blames the patterns that fired in the second half of the stretch that went on for too long.
func (w *worker) checkBudget() error {
	switch stalled := w.rewrites - w.lastProgress; {
	case w.rewrites > w.maxRewrites:
		return w.stillFiring(w.fired, w.rewrites/2, rewriteLimitReached(w.maxRewrites))
	case stalled > w.maxStalled || w.pushes > pushesPerGrowth*w.maxBuilt:
		return w.stillFiring(w.fired, min(w.lastProgress+stalled/2, w.rewrites-1),
			fmt.Sprintf("%d rewrites in a row made no progress, so they seem to be a cycle (--max-rewrites allows more)", stalled))
	case w.built+w.machine.Growth().Total > w.maxBuilt:
		return w.stillFiring(w.fired, w.rewrites/2,
			fmt.Sprintf("the IR keeps growing, to far beyond the input's size in %d rewrites (--max-rewrites allows more)", w.rewrites))
	}
	return nil
}

// isPastGivenLimit reports whether the rewrites of all units together are more than the user allows.
func (s *stage) isPastGivenLimit(rewrites int) bool {
	return s.MaxRewrites > 0 && rewrites > s.MaxRewrites
}

func rewriteLimitReached(limit int) string {
	return fmt.Sprintf("the limit of %s was reached (--max-rewrites sets it)", phrase.Count(limit, "rewrite"))
}

// tooManySweeps reports the last sweep, before which there had been so many rewrites.
func (w *worker) tooManySweeps(before int) error {
	what := fmt.Sprintf("sweep %d, the last that is allowed, still changed the IR (--max-iterations sets the limit)", w.MaxIterations)
	if w.rewrites == before {
		return diag.Errorf(w.unit.Place(), "%s; it erased dead code", what)
	}
	return w.stillFiring(w.fired, before, what)
}

// tooManyRounds reports that new functions keep giving rise to others. It blames the busiest unit of the last round.
func (s *stage) tooManyRounds(latest []outcome) error {
	o := slices.MaxFunc(latest, func(a, b outcome) int { return cmp.Compare(a.rewrites, b.rewrites) })
	return s.stillFiring(o.fired, 0, "functions keep being outlined from outlined functions (--max-iterations sets the limit)")
}

// stillFiring returns an error that names the patterns that fired after the unit's first so many rewrites.
func (s *stage) stillFiring(fired []tally, since int, what string) error {
	recent := slices.DeleteFunc(slices.Clone(fired), func(t tally) bool { return t.number <= since })
	slices.SortFunc(recent, func(a, b tally) int { return cmp.Compare(b.number, a.number) })
	names := phrase.List(recent, func(t tally) string { return s.Program.Patterns[t.pattern].Label() })
	fault := diag.Errorf(s.statementOf(recent[0]), "rewriting did not finish: %s; still firing: %s", what, names).
		Note(s.run.Module.Place(recent[0].root), "%s last fired here", s.Program.Patterns[recent[0].pattern])
	for _, t := range recent[1:min(len(recent), phrase.MostListed)] {
		fault = fault.Note(s.statementOf(t), "%s fired %s", s.Program.Patterns[t.pattern], phrase.Count(t.count, "time"))
	}
	return fault
}

func (s *stage) statementOf(t tally) diag.Span {
	if site := s.Program.SiteAt(t.statement); site != nil {
		return site.Node.Span
	}
	return s.Program.Patterns[t.pattern].Span
}
