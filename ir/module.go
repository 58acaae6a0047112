// Package ir gives access to a parsed module: its ops, regions, blocks, values, types and attributes.
//
// Apart from Module, these are small handles that can be compared and used as map keys. The zero handle means none, and
// only IsValid may be called on it. Handles of different modules must not be mixed, and one to an erased op, or to its
// results, blocks or regions, must not be used. A method that is misused so returns an error if it can, and otherwise panics.
//
// A module may be read from several goroutines at once, as long as none changes it.
package ir

import (
	"context"
	"iter"
	"runtime"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// A Module is the IR of one file.
type Module store.ModuleHandle

func (m *Module) inside() *store.Module { return (*store.ModuleHandle)(m).Module() }

func (m *Module) context() *store.Context { return m.inside().Context }

// Top returns the outermost builtin.module op, which the source may have left implicit.
func (m *Module) Top() Op { return Op(m.inside().Top) }

// Walk yields every op inside Top, in text order. The op at hand may be erased.
func (m *Module) Walk() iter.Seq[Op] { return m.Top().Walk() }

// Warnings returns what the parser had to say about the source.
func (m *Module) Warnings() diag.List { return m.inside().Warnings }

// Verify checks that the module is well formed. An error is a diag.List.
func (m *Module) Verify() error {
	if fault := verify.Module(context.Background(), m.inside(), runtime.GOMAXPROCS(0)); fault != nil {
		return diag.List{fault.Error}
	}
	return nil
}
