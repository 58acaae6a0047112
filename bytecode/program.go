// Package bytecode compiles patterns to instructions and interprets them. Package rewrite decides which ops they run on.
//
// All the patterns of a program are merged into one tree of tests for each root name, which is encoded as instructions
// over typed registers. The encoding is private and may change. A pattern reaches a [Native] through a [Call].
package bytecode

import (
	"context"
	"io"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/compile"
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/vm"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

// A Program is the compiled form of some patterns. It never changes.
type Program compiled.Handle

// Compile compiles the patterns of a file, which may call only the standard natives. An error is a diag.List.
func Compile(file *pdl.File) (*Program, error) { return CompileWith(file) }

// CompileWith is like Compile, for patterns that may also call the given natives.
func CompileWith(file *pdl.File, natives ...Native) (*Program, error) {
	var declared []native.Native
	for _, n := range natives {
		declaration, err := n.declare()
		if err != nil {
			return nil, err
		}
		declared = append(declared, declaration)
	}
	graph := *(*pattern.Handle)(file).File()
	program, messages := compile.Patterns(&graph, declared)
	if program == nil {
		return nil, messages
	}
	graph.Warnings = slices.Concat(graph.Warnings, messages)
	program.Program.Disassemble = program.Disassemble
	program.NewMachine = func(ctx context.Context, m *store.Module) compiled.Machine { return vm.New(ctx, program, m) }
	return (*Program)(program.Handle()), nil
}

// Disassemble writes the instructions for people to read, with the names of patterns and ops.
func (p *Program) Disassemble(w io.Writer) error {
	return (*compiled.Handle)(p).Program().Disassemble(w)
}
