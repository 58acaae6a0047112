// Package store holds the IR: records under 32-bit ids in pointer-free pages, and small handles over them.
//
// Handles are comparable values, and their zero value means none. Every edit goes through an Editor, which marks what
// changed so that the printer can copy the rest from the source. Reading is safe from any number of goroutines, and so is
// editing, with an Editor each, inside different ops that are isolated from above. Ids vary between runs, so nothing
// that is printed may depend on them.
package store

import (
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A Module is the IR of one file, or of one part of a split file.
type Module struct {
	*Context
	// Text is the source that the module was read from. Offsets count from the start of the whole file.
	Text diag.Span
	// Binary is nil unless the source is a binary file. Text then has only its name.
	Binary *Binary
	// Top is the outermost op. It is Implicit if the source has no module around its ops.
	Top Op
	// Aliases holds the source's alias definitions, in order. Locations after the last op may be missing until ReadLocs.
	Aliases []Alias
	// Resources holds the source's {-# ... #-} entries, in order.
	Resources []Resource
	// OpaqueOps holds the ops that are kept as text, in source order.
	OpaqueOps []Op
	// AmbiguousNames holds the names in an opaque op, with their %, that may be uses or may be its own. They count as uses.
	AmbiguousNames map[Op]map[string]Ambiguity
	// Misfits is set from when the source is read until it is verified, unless an op that breaks a rule is an error.
	Misfits Misfits
	// WrittenAttrs holds, by where they start, the ops of GenericDialects whose attributes would be printed in other places.
	WrittenAttrs map[uint32]Written
	// Warnings holds what the parser had to say about a source that it accepted.
	Warnings diag.List
	// GraphOps holds the *OpName of each op with no definition in which the verifier has found a use ahead of its value.
	GraphOps sync.Map

	ops     table[opData]
	extras  table[opExtra]
	uses    table[useData]
	values  table[valueData]
	blocks  table[blockData]
	regions table[regionData]
	lists   table[uint32] // the lists of ids and offsets that records point to

	aliasTable    AliasTable // nil unless the source is text
	erasedAliases map[string]bool
	readingLocs   sync.Once

	symbols sync.Map // from the *blockData of a symbol table to its symbolIndex

	editorsLock sync.Mutex
	editors     []*Editor // all that were ever made
	idle        []*Editor // those that are closed
}

// An Ambiguity tells how much is in doubt about a name in an opaque op.
type Ambiguity uint8

const (
	// MayBeArgument is for a name that is written as the argument of a region is. No region of the op uses it.
	MayBeArgument Ambiguity = iota + 1
	// MayBeOwn is for a name that the op may both define and use.
	MayBeOwn
)

// An Alias gives a name to a type or an attribute.
type Alias struct {
	Name string // with its ! or #
	Type *Type
	Attr *Attr
	Span Span // the whole definition
}

// A Resource is one entry of a file's metadata.
type Resource struct {
	Section string // "dialect_resources" or "external_resources"
	Group   string // the dialect or other owner
	Key     string
	Value   string // as written, with its quotes; empty for a blob that has no text
	// Blob is nil unless the value is data.
	Blob      *Data
	Alignment uint32
	Span      Span // from the key to the end of the value
	// StartsGroup is set for the first entry between a pair of braces.
	StartsGroup bool
}

// A Span is a range of bytes in the module's source.
type Span struct{ Start, End uint32 }

// IsEmpty reports whether the span covers no text.
func (s Span) IsEmpty() bool { return s.Start == s.End }

// NewModule returns a module with no Top yet.
func NewModule(ctx *Context, text diag.Span) *Module { return &Module{Context: ctx, Text: text} }

// Place returns the span as diagnostics take it.
func (m *Module) Place(s Span) diag.Span {
	if m.Binary != nil {
		return m.binaryPlace(s)
	}
	return m.Text.Source.Span(int(s.Start), int(s.End))
}

// OpLimit returns a number above the ID of every op so far.
func (m *Module) OpLimit() int { return m.ops.limit() }

// ValueLimit returns a number above the ID of every value so far.
func (m *Module) ValueLimit() int { return m.values.limit() }

// BlockLimit returns a number above the ID of every block so far.
func (m *Module) BlockLimit() int { return m.blocks.limit() }

// UsefulWorkers returns workers, or 1 for a module so small that waking a thread takes longer than a pass over it.
func (m *Module) UsefulWorkers(workers int) int {
	const leastOpsToShare = 4096
	if m.OpLimit() < leastOpsToShare {
		return 1
	}
	return max(workers, 1)
}
