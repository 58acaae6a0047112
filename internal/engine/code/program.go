// Package code defines the bytecode: a machine with a file of registers for each kind of handle, and a Program for it.
//
// A match starts at the entry for the root's name, with the root in op register 0, and walks a tree of tests until it
// accepts a variant or rejects the op. No register is written twice on one path, except around a loop over users.
// The variant's rewrite then runs straight through on the same registers.
package code

import (
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
)

// A Program never changes, and belongs to no module: each machine interns the constants that it comes to need.
type Program struct {
	// Code starts with a Reject, so an entry of 0 matches nothing.
	Code []uint32
	// Entries holds the start of the match for each of Names. Other names have index 0.
	Entries   []uint32
	Registers [NumKinds]uint32 // how many of each kind

	Patterns []*pattern.Pattern // in source order
	Variants []Variant          // in the order in which they are tried

	Names     []string // of ops; the first is empty
	NameIndex map[string]uint32
	Strings   []string // the names of attributes
	Types     []Literal
	Attrs     []Literal
	Natives   []*native.Native
	// NativeIndex holds what each declaration that a pattern calls is bound to.
	NativeIndex map[*pattern.Native]uint32
	// Sought holds the names of the ops that a match looks for.
	Sought map[string]bool

	Sites []Site // sorted by At
}

// A Variant is one compiled pattern.Variant.
type Variant struct {
	Graph   *pattern.Variant
	Pattern int    // in Program.Patterns
	Rewrite uint32 // the start of its code
}

// A Literal is a type or attribute as text. No two of a program are equal.
type Literal struct {
	Text string
	Span diag.Span // of its first use
}

// A Site ties an instruction that can be at fault to the pattern that it came from.
type Site struct {
	At      uint32
	Pattern int32 // in Program.Patterns
	Node    *pattern.Node
}

// SiteAt returns the site of the instruction at an offset, or nil.
func (p *Program) SiteAt(at uint32) *Site {
	i := sort.Search(len(p.Sites), func(i int) bool { return p.Sites[i].At >= at })
	if i == len(p.Sites) || p.Sites[i].At != at {
		return nil
	}
	return &p.Sites[i]
}

// SeesOutside reports whether a native of the program can look out of an op that is isolated from above.
func (p *Program) SeesOutside() bool {
	for _, n := range p.Natives {
		if n.SeesOutside {
			return true
		}
	}
	return false
}
