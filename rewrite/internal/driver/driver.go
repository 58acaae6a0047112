// Package driver applies a program to a module greedily, visiting ops in the order that upstream's driver does.
//
// The module is first divided into units, which no rewrite can see out of. That division depends only on the program and
// the module, and outcomes are gathered in the order of the units, so nothing depends on how many workers share them.
package driver

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Config says how the driver runs.
type Config struct {
	BottomUp, Once, EraseDead, Trace bool
	MaxIterations                   int
	MaxRewrites                     int // or 0, for a limit that grows with the input
	Workers                         int
}

// A Report tells what a run did. After an error, it covers the units up to the faulty one.
type Report struct {
	Counts  []int // by pattern
	Changed bool
	Trace   []Event
	// ErasedSymbols holds the origin of the edit that erased each symbol, whose users may be anywhere.
	ErasedSymbols map[string]uint32
}

// An Event is one rewrite.
type Event struct {
	Pattern        int
	Root           store.Span
	Removed, Added []string
}

// An outcome is what came of one unit.
type outcome struct {
	rewrites int
	fired    []tally // kept beyond the unit only under MaxRewrites, whose error needs it
	counts   []patternCount
	changed  bool
	trace    []Event
	err      error

	erasedSymbols map[string]uint32
}

type patternCount struct{ pattern, count uint32 }

// A tally counts the rewrites of one pattern in one unit.
type tally struct {
	pattern, count int
	// last is the number of the unit's rewrites up to this pattern's latest, and root is where that was.
	last int
	root store.Span
	at   uint32 // the last statement that it ran
}

// Run rewrites the module. After an error the module is in no usable state.
func Run(ctx context.Context, p *compiled.Program, m *store.Module, config Config) (Report, error) {
	first := newWorker(ctx, p, m, config)
	units := first.divide()
	outcomes, workers := make([]outcome, len(units)), make([]*worker, min(config.Workers, len(units)+1))
	workers[0] = first

	var rewrites atomic.Int64
	parallel.Until(len(units), len(workers), func(w, i int) (stop bool) {
		if workers[w] == nil {
			workers[w] = newWorker(ctx, p, m, config)
		}
		outcomes[i] = workers[w].settle(units[i])
		total := rewrites.Add(int64(outcomes[i].rewrites))
		return outcomes[i].err != nil || config.MaxRewrites > 0 && total > int64(config.MaxRewrites)
	})
	return first.gather(outcomes)
}

func (w *worker) gather(outcomes []outcome) (Report, error) {
	report, total := Report{Counts: make([]int, len(w.program.Patterns)), ErasedSymbols: map[string]uint32{}}, 0
	for _, o := range outcomes {
		report.Changed, report.Trace = report.Changed || o.changed, append(report.Trace, o.trace...)
		maps.Copy(report.ErasedSymbols, o.erasedSymbols)
		for _, c := range o.counts {
			report.Counts[c.pattern] += int(c.count)
		}
		if total += o.rewrites; o.err != nil {
			return report, o.err
		} else if w.MaxRewrites > 0 && total > w.MaxRewrites {
			return report, w.stillFiring(o.fired, 0, w.rewriteLimitReached())
		}
	}
	return report, nil
}

// divide returns the units, in the order in which a single sweep would come to them.
func (w *worker) divide() []store.Op {
	if w.program.SeesOutside() {
		return []store.Op{w.module.Top}
	}
	units := w.appendUnits(nil, w.module.Top)
	if w.BottomUp {
		slices.Reverse(units)
	}
	return units
}

// appendUnits appends op, or else the ops in it, if nothing can happen to those except inside them.
func (w *worker) appendUnits(units []store.Op, op store.Op) []store.Op {
	if !op.HasTrait(ods.SymbolTable) || op.NumRegions() != 1 || !op.Region(0).HasOneBlock() {
		return append(units, op)
	}
	body := op.Region(0).Entry()
	for child := range body.Ops() {
		if !w.isInert(child) {
			return append(units, op)
		}
	}
	for child := range body.Ops() {
		if child.NumRegions() > 0 {
			units = w.appendUnits(units, child)
		}
	}
	return units
}

// isInert reports whether op can be neither matched nor erased, and keeps what is in it to itself.
func (w *worker) isInert(op store.Op) bool {
	return op.Has(store.Opaque) ||
		w.isIdle(op) && (op.NumRegions() == 0 || op.HasTrait(ods.IsolatedFromAbove))
}
