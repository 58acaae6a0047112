// Package compiled is what the driver knows of compiled patterns. The instructions stay private to package bytecode.
package compiled

import (
	"context"
	"fmt"
	"io"
	"sort"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A File is the compiled form of a pattern.File.
type File struct {
	Source   *pattern.Handle
	Stages   []*Program
	Warnings diag.List // those of compiling
}

// A Program is one stage: its patterns, and the functions of the step that ends it. It never changes, and belongs to no module.
type Program struct {
	Patterns []*pattern.Pattern
	Step     *pattern.Step // nil in the last stage
	Variants []Variant     // in the order in which they are tried
	// Bindings holds the native to which each declaration that a pattern calls is bound.
	Bindings map[*pattern.Native]*native.Native
	// SeesOutside and AddsFunctions are set if they are for one of those natives.
	SeesOutside, AddsFunctions bool
	// Sought holds the names of the ops that a match looks for.
	Sought map[string]bool
	Sites  []Site // sorted by At

	// These two are nil in a stage that an option added, which has a step and no code.
	// NewMachine returns a machine for one worker, which gives up a long search once ctx is done.
	NewMachine func(ctx context.Context, m *store.Module) Machine
	// Disassemble writes the instructions for people to read.
	Disassemble func(io.Writer) error
}

// Disassemble writes the instructions of each stage, and the step after it.
func Disassemble(w io.Writer, stages []*Program) error {
	for _, p := range stages {
		if p.Disassemble != nil {
			if err := p.Disassemble(w); err != nil {
				return err
			}
		}
		if p.Step != nil {
			if _, err := fmt.Fprintln(w, strings.TrimSpace("then "+p.Step.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// A Machine runs a program on the ops of one module.
type Machine interface {
	// MayMatch reports whether a pattern has a root with the name of op.
	MayMatch(op store.Op) bool
	// Match returns the best variant that matches op, or nil. It leaves out the queries.
	Match(op store.Op) (*Variant, error)
	// Matched returns the ops of the match for which Match has just returned the variant. The root is first, and an op may repeat.
	Matched(variant *Variant) []store.Op
	// Query returns a variant of each query that matches op.
	Query(op store.Op) ([]*Variant, error)
	// Rewrite runs the rewrite of the variant that Match has just returned.
	Rewrite(variant *Variant, editor *store.Editor) error
	// Evaluate runs a function of the program's step, for which messages point to root.
	// For a Rewrite, the caller begins and ends b; otherwise b is nil.
	Evaluate(f *pattern.Pattern, root store.Op, b *edit.Builder, args ...native.Handle) (result native.Handle, holds bool, err error)
	// Growth returns the machine's measure of what natives built, which the caller may reset.
	Growth() *Growth
	// Call returns what the machine calls natives with, which holds their warnings.
	Call() *native.Call
}

// MaxWork limits the loops and alternatives of one match, or of one rewrite. A turn, a retry, and a value that is gathered
// or goes into a new op each count as one.
const MaxWork = 1 << 24

// ErrTooMuchWork tells that MaxWork has been passed.
var ErrTooMuchWork = fmt.Errorf("its loops and alternatives take more than %d steps on one op, which is the limit", MaxWork)

// A Variant is one compiled pattern.Variant.
type Variant struct {
	Graph   *pattern.Variant
	Pattern int      // in Program.Patterns, unless it is a function
	Rewrite uint32   // the start of its code
	Ops     []uint32 // the registers that hold the ops of its match
}

// A Site ties an instruction that can be at fault to the pattern that it came from.
type Site struct {
	At      uint32
	Pattern *pattern.Pattern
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

// A Handle hides a File, so that a public type can be declared over it.
type Handle struct{ file *File }

// Handle wraps f.
func (f *File) Handle() *Handle { return &Handle{f} }

// File unwraps the handle.
func (h *Handle) File() *File { return h.file }
