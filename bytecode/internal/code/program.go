// Package code defines the bytecode: a machine with a file of registers for each kind of handle, and a Program for it.
//
// A match starts at the entry for the root's name, with the root in op register 0, and walks a tree of tests until it
// accepts a variant or rejects the op. The variant's rewrite then runs on the same registers, and uses the same tests for
// its conditions. A register has one instruction that fills it, unless it is assigned or takes the result of a branch.
package code

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A Program never changes, and belongs to no module: each machine interns the constants that it comes to need.
type Program struct {
	compiled.Program

	// Code starts with a Reject, so an entry of 0 matches nothing.
	Code []uint32
	// Entries holds the start of the match for each of Names. Other names have index 0.
	Entries []uint32
	// Queries holds, for each of Names, the start of each query. They are not in the trees, since they all report their matches.
	Queries [][]uint32
	// Functions holds the start of each function of the step, whose arguments go in the first register of their kind.
	Functions map[*pattern.Pattern]uint32
	// Accepted holds Variants, and then those of the functions.
	Accepted  []compiled.Variant
	Registers [NumKinds]uint32 // how many of each kind

	Names     []string // of ops; the first is empty
	NameIndex map[string]uint32
	Strings   []string // the names of attributes
	Types     []Literal
	Attrs     []Literal
	Natives   []*native.Native
	Lists     []pattern.List
}

// A Literal is a type or attribute as text. No two of a program are equal.
type Literal struct {
	Text string
	Span diag.Span // of its first use
}
