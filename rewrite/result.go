package rewrite

import (
	"fmt"
	"iter"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/plain"
)

// A Pattern describes one enabled pattern, or a step such as [CSE].
type Pattern struct {
	// Name is the declared name or, if there is none, the pattern's place as "file:line".
	Name    string
	Span    diag.Span
	Benefit int
	// IsStep is set for a step. Its Name is "dce", "cse", "symbol_dce" or "convert", and it has no Span if an option added it.
	IsStep bool
	// IsQuery is set for a pattern that only searches. [Engine.Find] reports it, and [Engine.Apply] refuses it.
	IsQuery bool
}

// A Result tells what Apply did.
type Result struct {
	// Counts holds how often each pattern fired, or how many ops each step changed, in the order of [Engine.Patterns].
	Counts []int
	// Changed reports whether a pattern fired, a step changed an op, or something dead was erased.
	Changed  bool
	Warnings diag.List
	// Trace holds the rewrites in order, if the engine was compiled with [Trace].
	Trace []Event
	// Validated counts the rewrites that passed under [Validate], and Unchecked those that it could not test. Steps are in neither.
	Validated, Unchecked int
	// RewriteTime and VerifyTime are the wall-clock times of the two phases.
	RewriteTime, VerifyTime time.Duration

	module *store.Module
}

// Created yields, in text order, the ops that are now in the module and were not in its source.
func (r *Result) Created() iter.Seq[ir.Op] {
	return func(yield func(ir.Op) bool) {
		for op := range r.module.Top.Walk() {
			if op.Has(store.Fresh) && !yield(ir.Op(op)) {
				return
			}
		}
	}
}

// An Event is one rewrite, or what a step did to one op.
type Event struct {
	Pattern Pattern
	// Span is the root's place in the input.
	Span diag.Span
	// Removed and Added hold the names of the ops that the rewrite erased and created.
	Removed, Added []string
	// Unchecked says why [Validate] could not test the rewrite, and is otherwise empty.
	Unchecked string
}

// A Match is an op to which a pattern applies, or that a query finds.
type Match struct {
	Pattern Pattern
	Op      ir.Op

	program *compiled.Program
	variant *pattern.Variant
}

// Bindings returns the text of each variable that the pattern's match names: a value by its name in the input, a type or
// an attribute as MLIR prints it, an op as one line, and a range as its elements with commas between them.
// It matches the op again, so the module must not have changed since Find.
func (m Match) Bindings() (map[string]string, error) {
	bindings, err := plain.Bindings(m.program, m.variant, store.Op(m.Op))
	return bindings, asList(err)
}

// An Explanation says whether a pattern matches an op, and if not, why.
type Explanation struct {
	Pattern Pattern
	Matched bool
	// Span is the first condition that failed, in the pattern's file, or the pattern itself if it matched.
	Span diag.Span
	// Wanted and Found complete "wanted ..., but found ...". Values have their names in the input.
	Wanted, Found string
}

// An UnknownNameError reports a name in [Use], [Enable] or [Disable] that nothing has.
type UnknownNameError struct {
	// Kind is "pattern" or "pattern set".
	Kind string
	Name string

	known []string
}

// Error names what is missing.
func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("there is no %s named '%s'%s", e.Kind, e.Name, phrase.Hint(e.Name, e.known))
}
