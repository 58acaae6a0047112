// Package bytecode holds compiled patterns, and the [Call] through which they reach natives that are written in Go.
//
// All the patterns of a program are merged into one tree of tests for each root name, which is encoded as instructions
// over typed registers. The encoding is private and may change. Package rewrite compiles and runs programs.
package bytecode

import (
	"io"

	"github.com/mlirrewrite/mlir-rewrite/internal/engine/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/compile"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

// A Program is the compiled form of some patterns. It never changes.
type Program struct{ code *code.Program }

// Compile compiles the patterns of a file, which may call only the standard natives. An error is a diag.List.
func Compile(file *pdl.File) (*Program, error) {
	graph := (*pattern.Handle)(file).File()
	program, messages := compile.Patterns(graph.Patterns, graph.Dialects, nil)
	if program == nil {
		return nil, messages
	}
	return &Program{program}, nil
}

// Disassemble writes the instructions for people to read, with the names of patterns and ops.
func (p *Program) Disassemble(w io.Writer) error { return p.code.Disassemble(w) }
