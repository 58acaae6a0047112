package driver

import (
	"cmp"
	"maps"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Patterns is the step that applies a program until nothing changes.
//
// It divides the module into units, as a rule its functions, and shares them among workers. The division depends only on
// the program and the module, and outcomes are gathered in the order of the units, so any number of workers gives one result.
type Patterns struct {
	Program *compiled.Program
	// First is the index in Report.Counts of the program's first pattern.
	First int
}

// An outcome is what came of one unit.
type outcome struct {
	rewrites      int
	validated     int
	unchecked     int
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

// A stage is one run of Patterns. Each of its workers has a copy.
type stage struct {
	Config
	Patterns
	run   *Run
	marks *store.OpTable[mark]
}

// Run rewrites each unit. The functions that patterns add meanwhile are the units of a further round.
func (p Patterns) Run(r *Run) error {
	r.NoteFault()
	s := stage{Config: r.Config, Patterns: p, run: r, marks: new(store.OpTable[mark])}
	workers := make([]*worker, min(r.Workers, r.Module.OpLimit()))
	workers[0] = s.newWorker() // the others are made when they get a unit

	var outcomes []outcome
	units := workers[0].units()
	for round := 1; len(units) > 0; round++ {
		latest, stopped := s.rewriteUnits(workers, units)
		outcomes = append(outcomes, latest...)
		if stopped {
			break
		}
		units = workers[0].unitsCovering(s.addFunctions())
		if len(units) > 0 && round >= max(r.MaxIterations, 2) {
			return cmp.Or(s.gather(outcomes), s.tooManyRounds(latest))
		}
	}
	return s.gather(outcomes)
}

// rewriteUnits shares the units among the workers. It stops early at an error or a limit, which gather reports.
func (s *stage) rewriteUnits(workers []*worker, units []store.Op) (outcomes []outcome, stopped bool) {
	outcomes = make([]outcome, len(units))
	tables := s.run.tables
	if s.Program.AddsFunctions {
		tables.Start(units)
	}
	var rewrites atomic.Int64
	var stop atomic.Bool
	parallel.Until(len(units), len(workers), func(w, i int) bool {
		if s.Program.AddsFunctions {
			defer tables.Finish(i)
		}
		if workers[w] == nil {
			workers[w] = s.newWorker()
		}
		workers[w].machine.Call().SetFunctions(tables.Of(i))
		outcomes[i] = workers[w].rewriteUnit(units[i])
		total := rewrites.Add(int64(outcomes[i].rewrites))
		if outcomes[i].err != nil || s.isPastGivenLimit(int(total)) {
			stop.Store(true)
		}
		return stop.Load()
	})
	return outcomes, stop.Load()
}

// addFunctions puts the functions that the last round made into their symbol tables, and returns them.
func (s *stage) addFunctions() []store.Op {
	editor := s.run.Module.Edit(store.Op{})
	defer editor.Close()
	return s.run.tables.Stop(editor)
}

// gather adds the outcomes to the run's report, up to the first with an error.
func (s *stage) gather(outcomes []outcome) error {
	r, rewrites := s.run, 0
	for _, o := range outcomes {
		r.Changed = r.Changed || o.changed
		r.Validated += o.validated
		r.Unchecked += o.unchecked
		r.Events = append(r.Events, o.events...)
		r.Warnings = native.AddWarnings(r.Warnings, o.warnings)
		maps.Copy(r.erasedSymbols, o.erasedSymbols)
		for _, t := range o.fired {
			r.Counts[s.First+t.pattern] += t.count
		}
		if o.err != nil {
			return o.err
		}
		rewrites += o.rewrites
		if s.isPastGivenLimit(rewrites) {
			return s.stillFiring(o.fired, 0, rewriteLimitReached(s.MaxRewrites))
		}
	}
	return nil
}
