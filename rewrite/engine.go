// Package rewrite compiles patterns and applies them to modules.
//
// Patterns apply greedily until nothing changes, highest benefit first, and the earlier pattern wins a tie.
// Ops that a rewrite leaves unused are erased if they are known to have no effects. Nothing is folded.
//
// A run may be cut into stages, each of which ends before the next begins, with steps such as [CSE] between them.
package rewrite

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// An Engine holds compiled patterns. It never changes, and is safe to use on different modules at once.
type Engine struct {
	file     *pdl.File // with only the enabled patterns
	entries  []Pattern // those patterns and the steps, in order
	programs []*compiled.Program
	warnings diag.List // of compiling them
	stages   []stage
	sought   map[string]bool // the names of the ops that the patterns look for
	sources  []source
	config   driver.Config

	isUnbound bool
}

var errUnbound = errors.New("the patterns were compiled with Unbound, so they can only be written as PDL")

// Dialects returns the dialects to parse inputs with: those of the options, and those that the patterns include.
func (e *Engine) Dialects() *dialect.Set {
	return (*dialect.Set)(syntax.HandleOf(graphOf(e.file).Dialects))
}

// Warnings returns the warnings about the patterns.
func (e *Engine) Warnings() diag.List { return slices.Concat(e.file.Warnings(), e.warnings) }

// Files returns the path of each pattern file and .td file that was read from disk.
func (e *Engine) Files() (files []string) {
	var all []string
	for _, s := range e.sources {
		if !s.isSet && !s.isInline && s.fsys == nil {
			all = append(all, s.name)
		}
	}
	for _, path := range slices.Concat(all, e.file.Includes(), graphOf(e.file).Dialects.Files()) {
		if !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
}

// Patterns returns the enabled patterns and the steps, in source order.
func (e *Engine) Patterns() []Pattern { return slices.Clone(e.entries) }

// WritePDL writes the enabled patterns in the PDL dialect, as [pdl.File.WritePDL] does.
func (e *Engine) WritePDL(w io.Writer) error { return e.file.WritePDL(w) }

// WriteBytecode writes a disassembly of the compiled patterns, for people to read. Its format may change.
func (e *Engine) WriteBytecode(w io.Writer) error {
	if e.isUnbound {
		return errUnbound
	}
	return compiled.Disassemble(w, e.programs)
}

// Apply rewrites a module in place and verifies it. With no patterns or steps it changes nothing.
// For a file from jax.export, it rewrites the gradients too.
//
// An error is a diag.List, or the context's. The module is then half rewritten and must be dropped, and the result,
// which is never nil, tells what had been done.
func (e *Engine) Apply(ctx context.Context, module *ir.Module) (*Result, error) {
	first := (*store.ModuleHandle)(module).Module()
	result := &Result{module: first, Counts: make([]int, len(e.entries))}
	if e.isUnbound {
		return result, errUnbound
	}
	if i := slices.IndexFunc(e.entries, func(p Pattern) bool { return p.IsQuery }); i >= 0 {
		return result, diag.List{diag.Errorf(e.entries[i].Span,
			"this pattern is a query, so it cannot be applied; list its matches with --find, or end it with erase, replace or rewrite")}
	}
	for m := range first.WithGradients() {
		if err := e.apply(ctx, m, result); err != nil {
			return result, asList(err)
		}
	}
	return result, nil
}

// apply adds what it does to the result.
func (e *Engine) apply(ctx context.Context, m *store.Module, result *Result) error {
	start := time.Now()
	run := driver.NewRun(ctx, m, e.config, len(e.entries))
	run.Warnings = e.opaqueWarnings(m)
	err := run.Do(mapped.Slice(e.stages, stage.asStep))
	result.RewriteTime += time.Since(start)
	for i, count := range run.Counts {
		result.Counts[i] += count
	}
	result.Changed = result.Changed || run.Changed
	result.Validated += run.Validated
	result.Unchecked += run.Unchecked
	result.Warnings = append(result.Warnings, run.Warnings...)
	for _, event := range run.Events {
		result.Trace = append(result.Trace, Event{e.entries[event.Pattern], m.Place(event.Root), event.Removed, event.Added, event.Unchecked})
	}
	if err == nil && run.Changed {
		start = time.Now()
		err = run.Verify(func(i int) string { return e.entries[i].Name })
		result.VerifyTime += time.Since(start)
	}
	return err
}

// asList turns a lone fault into a list, and leaves any other error as it is.
func asList(err error) error {
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	} else if fault, ok := errors.AsType[*diag.Error](err); ok {
		return diag.List{fault}
	}
	return err
}
