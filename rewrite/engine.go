// Package rewrite compiles patterns and applies them to modules.
//
// Patterns apply greedily until nothing changes, highest benefit first, and the earlier pattern wins a tie.
// Unused ops that are known to have no effects are erased, and nothing is folded.
package rewrite

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/driver"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pdlmlir"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// An Engine holds compiled patterns. It never changes, and is safe to use on different modules at once.
type Engine struct {
	patterns []*pattern.Pattern // the enabled ones
	warnings diag.List
	files    []string
	program  *code.Program // nil if Unbound
	dialects *dialectset.Set
	config   driver.Config
}

var errUnbound = errors.New("the patterns were compiled with Unbound, so they can only be written as PDL")

// Dialects returns the dialects to parse inputs with: those of the options, and those that the patterns include.
func (e *Engine) Dialects() *dialect.Set { return (*dialect.Set)(e.dialects) }

// Warnings returns the warnings about the patterns.
func (e *Engine) Warnings() diag.List { return slices.Clone(e.warnings) }

// Files returns the path of each pattern file and .td file that was read from disk.
func (e *Engine) Files() []string { return slices.Clone(e.files) }

// Patterns returns the enabled patterns in source order.
func (e *Engine) Patterns() []Pattern {
	all := make([]Pattern, len(e.patterns))
	for i := range all {
		all[i] = e.pattern(i)
	}
	return all
}

func (e *Engine) pattern(i int) Pattern {
	p := e.patterns[i]
	return Pattern{Name: p.Label(), Span: p.Span, Benefit: p.Benefit}
}

// WritePDL writes the enabled patterns in the PDL dialect.
func (e *Engine) WritePDL(w io.Writer) error { return pdlmlir.Write(w, e.patterns) }

// WriteBytecode writes a disassembly of the compiled patterns, for people to read. Its format may change.
func (e *Engine) WriteBytecode(w io.Writer) error {
	if e.program == nil {
		return errUnbound
	}
	return e.program.Disassemble(w)
}

// Apply rewrites a module in place and verifies it. With no patterns it changes nothing.
//
// An error is a diag.List, or the context's. The module is then half rewritten and must be dropped, and the result,
// which is never nil, tells what had been done.
func (e *Engine) Apply(ctx context.Context, module *ir.Module) (*Result, error) {
	m := (*store.ModuleHandle)(module).Module()
	result := &Result{module: m}
	if e.program == nil {
		return result, errUnbound
	} else if len(e.program.Patterns) == 0 {
		return result, nil
	}

	start := time.Now()
	result.Warnings = e.opaqueWarnings(m)
	report, err := driver.Run(ctx, e.program, m, e.config)
	result.Counts, result.Changed, result.RewriteTime = report.Counts, report.Changed, time.Since(start)
	for _, event := range report.Trace {
		result.Trace = append(result.Trace, Event{e.pattern(event.Pattern), m.Place(event.Root), event.Removed, event.Added})
	}
	if err == nil && report.Changed {
		start = time.Now()
		err = e.verify(ctx, m, report)
		result.VerifyTime = time.Since(start)
	}
	return result, asList(err)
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
