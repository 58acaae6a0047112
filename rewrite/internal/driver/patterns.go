package driver

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Patterns is the step that applies a program until nothing changes.
//
// It divides the module into units, which no rewrite can see out of. That division depends only on the program and the
// module, and outcomes are gathered in the order of the units, so nothing depends on how many workers share them.
type Patterns struct {
	Program *compiled.Program
	// First is the index in Report.Counts of the program's first pattern.
	First int
}

// An outcome is what came of one unit.
type outcome struct {
	rewrites      int
	fired         []tally
	changed       bool
	events        []Event
	warnings      diag.List
	erasedSymbols map[string]store.Origin
	err           error
}

// A tally counts the rewrites of one pattern in one unit.
type tally struct {
	pattern, count int
	// The rest is about the pattern's latest rewrite.
	number    int // among all the rewrites of the unit, from 1
	root      store.Span
	statement uint32 // the last that it ran
}

// Cause names the pattern that has the statement.
func (p Patterns) Cause(statement uint32) Cause {
	site := p.Program.SiteAt(statement)
	form := site.Node.Form
	return Cause{
		Name: site.Pattern.String(), Span: site.Node.Span,
		Removes: form == pattern.FormReplace || form == pattern.FormErase,
	}
}

// Run rewrites each unit, and then each function that was added beside the units.
func (p Patterns) Run(r *Run) error {
	r.NoteFault()
	workers := make([]*worker, min(r.Workers, r.Module.OpLimit()))
	first := newWorker(r, p, store.NewOpTable[mark](r.Module))
	workers[0] = first

	var outcomes []outcome
	units := first.units()
	for round := 1; len(units) > 0; round++ {
		latest, stopped := p.rewriteUnits(workers, units)
		outcomes = append(outcomes, latest...)
		if stopped {
			break
		}
		units = first.addFunctions()
		if len(units) > 0 && round >= max(r.MaxIterations, 2) {
			return cmp.Or(first.gather(outcomes), first.tooManyRounds(latest))
		}
	}
	return first.gather(outcomes)
}

// rewriteUnits shares the units among the workers. It stops early at an error or a limit, which gather reports.
func (p Patterns) rewriteUnits(workers []*worker, units []store.Op) (outcomes []outcome, stopped bool) {
	r := workers[0].run
	outcomes = make([]outcome, len(units))
	addsFunctions := p.Program.AddsFunctions()
	if addsFunctions {
		r.tables.Start(units)
	}
	var rewrites atomic.Int64
	var stop atomic.Bool
	parallel.Until(len(units), len(workers), func(w, i int) bool {
		if addsFunctions {
			defer r.tables.Finish(i)
		}
		if workers[w] == nil {
			workers[w] = newWorker(r, p, workers[0].marks)
		}
		workers[w].machine.Call().SetFunctions(r.tables.Of(i))
		outcomes[i] = workers[w].rewriteUnit(units[i])
		total := rewrites.Add(int64(outcomes[i].rewrites))
		if outcomes[i].err != nil || r.MaxRewrites > 0 && total > int64(r.MaxRewrites) {
			stop.Store(true)
		}
		return stop.Load()
	})
	return outcomes, stop.Load()
}

// addFunctions puts the new functions into the tables that the units shared, and returns the units that cover them.
func (w *worker) addFunctions() (units []store.Op) {
	editor := w.run.Module.Edit(store.Op{})
	defer editor.Close()
	functions := w.run.tables.Stop(editor)
	switch {
	case w.Once:
		return nil
	case slices.ContainsFunc(functions, w.needsVisit):
		return []store.Op{w.run.Module.Top}
	}
	return slices.DeleteFunc(functions, func(function store.Op) bool { return function.Region(0).IsEmpty() })
}

// gather adds the outcomes to the run's report, up to the first with an error.
func (w *worker) gather(outcomes []outcome) error {
	r, rewrites := w.run, 0
	for _, o := range outcomes {
		r.Changed = r.Changed || o.changed
		r.Events = append(r.Events, o.events...)
		r.Warnings = native.AddWarnings(r.Warnings, o.warnings)
		maps.Copy(r.erasedSymbols, o.erasedSymbols)
		for _, t := range o.fired {
			r.Counts[w.First+t.pattern] += t.count
		}
		if o.err != nil {
			return o.err
		}
		rewrites += o.rewrites
		if w.MaxRewrites > 0 && rewrites > w.MaxRewrites {
			return w.stillFiring(o.fired, 0, w.rewriteLimitReached())
		}
	}
	return nil
}

// units returns the units in the order in which a single sweep would come to them.
func (w *worker) units() []store.Op {
	top := w.run.Module.Top
	if w.Program.SeesOutside() {
		return []store.Op{top}
	}
	units := w.appendUnits(nil, top)
	if w.BottomUp {
		slices.Reverse(units)
	}
	return units
}

// appendUnits appends the units that make up op, which uses no value from outside.
func (w *worker) appendUnits(units []store.Op, op store.Op) []store.Op {
	if !w.isDivisible(op) {
		return append(units, op)
	}
	for child := range op.Region(0).Entry().Ops() {
		if child.NumRegions() > 0 {
			units = w.appendUnits(units, child)
		}
	}
	return units
}

// isDivisible reports whether op is a symbol table whose ops can be neither matched nor erased, and whose ops' regions
// share no value.
func (w *worker) isDivisible(op store.Op) bool {
	if !op.HasTrait(ods.SymbolTable) || op.NumRegions() != 1 || !op.Region(0).HasOneBlock() {
		return false
	}
	body := op.Region(0).Entry()
	hasValues, areIsolated := body.NumArgs() > 0, true
	for child := range body.Ops() {
		isOpaque := child.Has(store.Opaque)
		if !isOpaque && w.needsVisit(child) {
			return false
		}
		hasValues = hasValues || child.NumResults() > 0
		if child.NumRegions() > 0 && (isOpaque || !child.HasTrait(ods.IsolatedFromAbove)) {
			areIsolated = false
		}
	}
	return areIsolated || !hasValues
}
