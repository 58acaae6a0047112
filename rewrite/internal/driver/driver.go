// Package driver runs steps over a module, one after another, and then verifies it.
// The step that it defines itself, Patterns, applies a program greedily in the order of upstream's driver.
package driver

import (
	"cmp"
	"context"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Config says how the driver runs.
type Config struct {
	BottomUp, Once, EraseDead, Trace bool
	MaxIterations                    int
	MaxRewrites                      int // or 0, for a limit that grows with the input
	Workers                          int
	Validate                         bool
	Tolerance                        float64 // the relative error that validation allows in floats
}

// A Step is one part of a run. It never changes, so runs share it.
type Step interface {
	// Run edits the module and adds to the report. After an error the module is in no usable state.
	Run(*Run) error
	// Cause describes the step's statement with that number, for an error that is found after the last step.
	Cause(statement uint32) Cause
}

// A Cause is what made an edit, in the user's terms.
type Cause struct {
	Name string    // as in "pattern 'Fold'"
	Span diag.Span // may be none
	// Removes is set for a statement that erases or replaces an op.
	Removes bool
}

// A Run is one application of some steps to a module. What it knows of the ops lasts no longer than it does.
type Run struct {
	Config
	Report
	Context context.Context
	Module  *store.Module

	steps  []Step       // those that have started
	tables *edit.Tables // the functions that patterns add

	// The rest serves to blame a fault, which is found only after the last step, on the edit that caused it.

	origins *store.OpTable[store.Origin] // the last edit of each op
	// earlier holds the edit before the last, for the ops that were given to KeepOrigin.
	earlier map[store.Op]store.Origin
	// notedFaults holds the faults that NoteFault found between steps.
	notedFaults []notedFault
	// erasedSymbols holds what erased each symbol. Its users may be anywhere, and no edit has touched them.
	erasedSymbols map[string]store.Origin
}

// A Report tells what a run did. After an error, it covers what came before.
type Report struct {
	Counts   []int // by the number that a step gives to each of its patterns, or to itself
	Changed  bool
	Events   []Event // only with Config.Trace
	Warnings diag.List
	// With Config.Validate, each rewrite of a pattern counts in one of these.
	Validated, Unchecked int
}

// An Event is one rewrite.
type Event struct {
	Pattern        int // in Report.Counts
	Root           store.Span
	Removed, Added []string
	Unchecked      string // why the rewrite could not be validated
}

// NewRun returns a run whose report has so many counts.
func NewRun(ctx context.Context, m *store.Module, config Config, counts int) *Run {
	return &Run{
		Config: config, Report: Report{Counts: make([]int, counts)}, Context: ctx, Module: m,
		origins: new(store.OpTable[store.Origin]), tables: edit.NewTables(),
		earlier: map[store.Op]store.Origin{}, erasedSymbols: map[string]store.Origin{},
	}
}

// Do runs the steps in order, up to the first error.
func (r *Run) Do(steps []Step) error {
	for _, step := range steps {
		r.steps = append(r.steps, step)
		if err := cmp.Or(step.Run(r), r.Context.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Edit returns an editor for scope, which records the current step as the origin of each op that it edits.
// A step that cannot cause a fault calls Module.Edit instead, so that the origins of earlier steps stay.
func (r *Run) Edit(scope store.Op) *store.Editor {
	editor := r.Module.Edit(scope)
	editor.Origin, editor.Origins = r.origin(), r.origins
	return editor
}

// Functions returns the means to add functions, for a step that runs on one goroutine.
func (r *Run) Functions() *edit.Functions { return r.tables.Of(0) }

// KeepOrigin is called before the current step edits op. A fault in op then also names the earlier step that edited it.
func (r *Run) KeepOrigin(op store.Op) {
	if origin := *r.origins.At(op); origin.Step != 0 && origin.Step != r.origin().Step {
		r.earlier[op] = origin
	}
}

func (r *Run) origin() store.Origin { return store.Origin{Step: uint32(len(r.steps))} }
