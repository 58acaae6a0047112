// Package bytecode compiles patterns to instructions and interprets them. Package rewrite decides which ops they run on.
//
// All the patterns of a program are merged into one tree of tests for each root name, which is encoded as instructions
// over typed registers. The encoding is private and may change. A pattern reaches a [Native] through a [Call].
package bytecode

import (
	"context"
	"io"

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
	source := (*pattern.Handle)(file)
	graph := source.File()
	result := &compiled.File{Source: source}
	for patterns, step := range graph.Stages() {
		program, messages := compile.Stage(patterns, step, graph.Dialects, declared)
		result.Warnings = append(result.Warnings, messages...)
		if program != nil {
			program.Program.Disassemble = program.Disassemble
			program.NewMachine = func(ctx context.Context, m *store.Module) compiled.Machine { return vm.New(ctx, program, m) }
			result.Stages = append(result.Stages, &program.Program)
		}
	}
	if err := result.Warnings.Err(); err != nil {
		return nil, result.Warnings
	}
	return (*Program)(result.Handle()), nil
}

// Disassemble writes the instructions for people to read, with the names of patterns and ops.
func (p *Program) Disassemble(w io.Writer) error {
	return compiled.Disassemble(w, (*compiled.Handle)(p).File().Stages)
}
