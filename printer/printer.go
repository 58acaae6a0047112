// Package printer turns IR into text.
//
// By default the text is the module's source with only the edited ops changed. With Reformat it is what mlir-opt prints,
// and so is the text of a module that was read from a binary file.
package printer

import (
	"io"
	"runtime"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer/internal/preserve"
)

// An Option changes how a module is printed.
type Option func(*settings)

type settings struct {
	render.Options
	reformat bool
	isBinary bool
}

// Reformat prints everything afresh, as mlir-opt does. Comments and the names of values are not kept.
func Reformat() Option { return func(s *settings) { s.reformat = true } }

// Generic prints every op in generic syntax. It implies Reformat, and is an error for a module with opaque ops.
func Generic() Option { return func(s *settings) { s.reformat, s.Generic = true, true } }

// DebugInfo prints the location of every op and block argument. It implies Reformat.
func DebugInfo() Option { return func(s *settings) { s.reformat, s.DebugInfo = true, true } }

// Bytecode writes MLIR bytecode in place of text, and then no other option counts. A module that was read from a
// StableHLO portable artifact or from a file of jax.export gives one of those, for the same version of StableHLO.
// What the format cannot hold, such as an opaque op, is an error.
func Bytecode() Option { return func(s *settings) { s.isBinary = true } }

// Workers limits the goroutines that print at once. The default is one for each core, and the text does not depend on it.
func Workers(n int) Option { return func(s *settings) { s.Workers = n } }

// Print writes the module to w. If the module cannot be printed as asked, the error is a diag.List and nothing is written.
// Any other error is the writer's.
func Print(w io.Writer, m *ir.Module, opts ...Option) error {
	s := settings{Options: render.Options{Workers: runtime.GOMAXPROCS(0)}}
	for _, opt := range opts {
		opt(&s)
	}
	module := (*store.ModuleHandle)(m).Module()
	s.Workers = module.UsefulWorkers(s.Workers)
	if s.isBinary || s.DebugInfo {
		module.ReadLocs()
	}
	if s.isBinary {
		return writeBinary(w, module)
	}
	if s.reformat || module.Binary != nil {
		return render.Module(w, module, s.Options)
	}
	return preserve.Module(w, module, s.Workers)
}

func writeBinary(w io.Writer, m *store.Module) error {
	pieces, err := mlirbc.Write(m)
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = io.WriteString(w, pieces[i])
	}
	return err
}
