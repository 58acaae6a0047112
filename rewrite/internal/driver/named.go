package driver

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Named is what the steps other than Patterns have in common: each is counted, traced and blamed as a whole.
type Named struct {
	Name  string
	Span  diag.Span // none if a flag or an option asked for the step
	Index int       // in Report.Counts
}

// A Refusal says why a step leaves an op as it is. It completes "wanted ..., but found ...".
type Refusal struct{ Wanted, Found string }

// Cause names the step.
func (n Named) Cause(uint32) Cause { return Cause{Name: "step '" + n.Name + "'", Span: n.Span} }

// RecordChange adds to the report that the step changes op in place, or creates the added ops for it.
func (n Named) RecordChange(r *Run, op store.Op, added ...string) {
	r.Changed = true
	r.Counts[n.Index]++
	if r.Trace {
		r.Events = append(r.Events, Event{Pattern: n.Index, Root: op.Span(), Added: added})
	}
}

// RecordErasure adds to the report that the step is about to erase op.
func (n Named) RecordErasure(r *Run, op store.Op, added ...string) {
	n.RecordChange(r, op, added...)
	if r.Trace {
		event := &r.Events[len(r.Events)-1]
		for nested := range op.Walk() {
			event.Removed = append(event.Removed, nested.Name().Text)
		}
	}
}
