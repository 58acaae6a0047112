package syntax

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// MaxNesting caps how deeply regions, types, attributes and expressions nest in the text, in total.
const MaxNesting = 10_000

// A Reader reads MLIR text. Slices that it returns are good until the op at hand has been read.
type Reader struct {
	Scanner
	Grammar
	Ctx *store.Context
	// Editor builds what the text implies, such as hidden bodies.
	Editor *store.Editor

	depth     int
	operands  []Operand
	types     []*store.Type
	arguments []Argument
	attrs     []*store.Attr
	open      []*store.Type // the identified types whose bodies are being read
	given     []*store.Type // those that got their first body while one was open
}

// Grammar is the part of reading that needs the parser's aliases, names and scopes.
type Grammar interface {
	// OptionalType reads any type, or returns nil if none starts here.
	OptionalType() *store.Type
	// OptionalAttr reads any attribute, or returns nil if none starts here.
	// With a type, a number, string or elements takes that type and no ": type" is read.
	OptionalAttr(t *store.Type) *store.Attr
	// OptionalDict reads a dictionary, or returns nil if none starts here.
	OptionalDict() *store.Attr
	// TypeBody reads what follows the mnemonic of a dialect's type, such as "llvm.ptr".
	TypeBody(name string) *store.Type
	// AttrBody reads what follows the mnemonic of a dialect's attribute. t is its type, or nil.
	AttrBody(name string, t *store.Type) *store.Attr
	// Alias returns the attribute that a name such as "#map" stands for, or nil.
	Alias(name string) *store.Attr
	// Distinct returns distinct[number]<referenced>, and fails if that number already refers to something else.
	Distinct(number int64, referenced *store.Attr, at int) *store.Attr

	// Operand reads %name or %name#2.
	Operand() Operand
	// TypeOf returns the type of a value that is already defined, or nil.
	TypeOf(Operand) *store.Type
	// Successor reads ^name.
	Successor() store.Block
	// Region reads { ... }. With args, they are the arguments of the entry block, which then has no label.
	Region(args []Argument) store.Region
	// ShadowingRegion is like Region, but args may have the names of values outside it, which it cannot see.
	ShadowingRegion(args []Argument) store.Region
	// OptionalLoc reads loc(...) after an argument.
	OptionalLoc() Location
	// NestedOp reads a whole op with no result names, in either syntax, and appends it to a block.
	NestedOp(b store.Block) store.Op
}

// An Operand is a use of a value, by name.
type Operand struct {
	Name  string // with its %
	Index int    // the number after #, or 0
	At    int
	// Type is what the text says of the value. If it stays nil, the definition decides.
	Type *store.Type
}

// A Location is what loc(...) held. An alias may be defined further on, and is then resolved at the end of the file.
type Location struct {
	Attr    *store.Attr
	Alias   string
	AliasAt int
	At      int // 0 if nothing was written
}

// An Argument is a block argument that is declared in the text of the op.
type Argument struct {
	Name  string // with its %; empty in a signature that has only types
	At    int
	Type  *store.Type
	Attrs *store.Attr // a dictionary, or nil
	Loc   Location
}

// Nest counts a level of recursion and fails past MaxNesting. Unnest undoes it.
func (r *Reader) Nest() {
	r.depth++
	if r.depth > MaxNesting {
		r.Failf("this is nested more than %d deep, which is the limit", MaxNesting)
	}
}

// Unnest ends the level that Nest began.
func (r *Reader) Unnest() { r.depth-- }

// A Scratch is a position in the memory behind the slices that a Reader returns.
type Scratch struct{ operands, types, arguments, attrs int }

// Scratch returns the current position, for Release.
func (r *Reader) Scratch() Scratch {
	return Scratch{len(r.operands), len(r.types), len(r.arguments), len(r.attrs)}
}

// Release reuses the memory of the slices that were returned since Scratch.
func (r *Reader) Release(s Scratch) {
	r.operands = r.operands[:s.operands]
	r.types = r.types[:s.types]
	r.arguments = r.arguments[:s.arguments]
	r.attrs = r.attrs[:s.attrs]
}

// NoAttrs returns a list of so many nil attributes, to be filled in.
func (r *Reader) NoAttrs(n int) []*store.Attr {
	r.attrs = append(r.attrs, make([]*store.Attr, n)...)
	return slices.Clip(r.attrs[len(r.attrs)-n:])
}

// Try runs read. If that fails, it goes back to where it was and returns the fault. read must not read a region.
func (r *Reader) Try(read func()) *diag.Error {
	scanner, depth := r.Scanner, r.depth
	fault := Catch(read)
	if fault != nil {
		r.Scanner, r.depth = scanner, depth
	}
	return fault
}
