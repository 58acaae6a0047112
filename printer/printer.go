// Package printer turns IR into text.
//
// By default the text is the module's source with only the edited ops changed. With Reformat it is what mlir-opt prints.
package printer

import (
	"io"
	"runtime"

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
}

// Reformat prints everything afresh, as mlir-opt does. Comments and the names of values are not kept.
func Reformat() Option { return func(s *settings) { s.reformat = true } }

// Generic prints every op in generic syntax. It implies Reformat, and is an error for a module with opaque ops.
func Generic() Option { return func(s *settings) { s.reformat, s.Generic = true, true } }

// DebugInfo prints the location of every op and block argument. It implies Reformat.
func DebugInfo() Option { return func(s *settings) { s.reformat, s.DebugInfo = true, true } }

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
	if s.reformat {
		return render.Module(w, module, s.Options)
	}
	return preserve.Module(w, module, s.Workers)
}
