// Package rewrite compiles patterns and applies them to modules.
package rewrite

import (
	"context"
	"errors"
	"io"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// An Engine holds compiled patterns. It never changes, and is safe to use on different modules at once.
type Engine struct{}

// Sets returns the names that Use takes, sorted.
func Sets() []string { return nil }

// Compile reads, checks and compiles patterns.
func Compile(options ...Option) (*Engine, error) { return nil, errors.ErrUnsupported }

// Dialects returns the dialects to parse inputs with.
func (e *Engine) Dialects() *dialect.Set { return nil }

// Warnings returns the warnings about the patterns.
func (e *Engine) Warnings() diag.List { return nil }

// Files returns the paths of the files that were read from disk.
func (e *Engine) Files() []string { return nil }

// Patterns returns the enabled patterns in source order.
func (e *Engine) Patterns() []Pattern { return nil }

// WritePDL writes the enabled patterns in the PDL dialect.
func (e *Engine) WritePDL(w io.Writer) error { return errors.ErrUnsupported }

// WriteBytecode writes a disassembly.
func (e *Engine) WriteBytecode(w io.Writer) error { return errors.ErrUnsupported }

// Apply rewrites a module.
func (e *Engine) Apply(ctx context.Context, m *ir.Module) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// Find returns the matches.
func (e *Engine) Find(ctx context.Context, m *ir.Module) ([]Match, diag.List, error) {
	return nil, nil, errors.ErrUnsupported
}

// Explain tries each pattern with that root.
func (e *Engine) Explain(op ir.Op) ([]Explanation, error) { return nil, errors.ErrUnsupported }

// Unbound leaves natives unbound.
func Unbound() Option { return func(*config) {} }
