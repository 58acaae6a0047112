// Package pattern holds checked patterns as plain data. The graph has the shape of the PDL dialect: a Node is one PDL op,
// calls of PDLL functions are already inlined, and most alternatives are already expanded. A [Control] holds what PDL lacks:
// loops, branches and the other alternatives. Nothing changes once it is built.
//
// # The match
//
// Nodes of the match are declarations, so their order says only that a node follows those that it refers to.
// Matching starts with the Root bound, and finds a node's value in one of these ways:
//
//   - a bound Operation gives its operands, attributes and result types; a bound Operand, Operands or Attribute gives its Type;
//   - a bound Result or Results gives its Parent as the defining op, and a bound Parent gives its Result or Results;
//   - a Call whose arguments are bound gives its CallResults;
//   - a call of Equals that is not negated, with one side bound, binds the other side if that is a declaration
//     (Operation, Operand, Operands, Type, Types, Attribute, Result, Results), and matching goes on from there;
//   - an Operation is sought among the users of one of its operands.
//
// A node that is reached again must have the same value.
// A node with a Literal, and a CallResult, have a value of their own, which must be identical to the one that an op gives.
// In a pattern with no Fault, every node that matters can be reached. A literal that only a call or the rewrite uses,
// and a Result or Results of a bound op that only they use, may stand in the match too; the last must exist for a match.
//
// # The rewrite
//
// Nodes of the rewrite run in order. A Type or Types with no Literal there is unknown, and is bound by the first Operation that
// lists it and gets its result types by inference or from the op that it replaces.
//
// # Regions
//
// In a match, NumRegions is a test. Region i of op is regionOf(op, i), and a block pattern on the region r is:
//
//	Equals(size(r), 1); b = Index(r, 0)
//	args = argsOf(b); Equals(size(args), n); Equals(a_i, Index(args, i))    // a_i is an Operand node
//	Equals(rest, slice(args, n, size(args)))                                // for a last ValueRange, in place of the count
//	Equals(last, Index(opsOf(b), -1))                                       // last is an Operation node
//	Equals(parentBlock(op), b)                                              // for each other op between the braces
//
// A Region, Block or OpRange is therefore always a CallResult, or in a rewrite a Range.
// A rewrite fills regionOf(op, i) by TakeBlocks, or by EnterBlock, the statements and LeaveBlock.
package pattern

import (
	"cmp"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// MaxBenefit is the highest benefit that a pattern may have.
const MaxBenefit = 32767

// A File is what one pattern file and its includes define.
type File struct {
	Patterns []*Pattern // in source order
	Steps    []*Step
	// Dialects holds the caller's dialects and those of the included .td files.
	Dialects syntax.Dialects
	// Natives holds those that the file declares, in source order.
	Natives []*Native
	// Read lists the files that were read from disk, without the first.
	Read     []string
	Warnings diag.List
}

// A Pattern is one pattern as its author knows it, or a function that a step calls.
type Pattern struct {
	Keyword   string // "Constraint" or "Rewrite" for a function
	Name      string // empty if it has none
	Span      diag.Span
	Benefit   int
	Recursion bool
	// IsQuery is set if the pattern only searches, and has no rewrite.
	IsQuery bool
	Stage   int // how many of the file's Steps come before it
	// Variants has an entry for each combination of alternatives, in the order in which they are tried. It is never empty.
	Variants []*Variant
	// Fault is set if the pattern is valid PDL, and so can be printed, but cannot run: it needs a value that nothing gives.
	Fault *diag.Error
}

// Label returns the pattern's name or, if it has none, its place as "file:line".
func (p *Pattern) Label() string {
	if p.Name != "" {
		return p.Name
	}
	at := p.Span.Position()
	return at.File + ":" + strconv.Itoa(at.Line)
}

// String names the pattern in a message.
func (p *Pattern) String() string {
	noun := cmp.Or(p.Keyword, "pattern")
	if p.Name == "" {
		return "the " + noun + " at " + p.Label()
	}
	return noun + " '" + p.Name + "'"
}

// A Variant is one pdl.pattern.
type Variant struct {
	Pattern *Pattern
	Root    *Node   // an Operation of Match; nil in a function
	Params  []*Node // of a function, in Match
	Match   []*Node
	Rewrite []*Node
	// Variables holds the names that the pattern itself gives to nodes of Match.
	Variables []Variable
	// These only keep the spelling of a PDL file: pdl.rewrite named no root; it named a native, whose call is the whole Rewrite.
	RootIsImplied, IsExternal bool

	nodes      []*Node // by ID
	numMatched int
}

// A Variable names a node. The elements of a tuple are one Variable each, with the same name.
type Variable struct {
	Name string
	Node *Node
}

// Len returns the number of nodes, which is one more than the highest ID.
func (v *Variant) Len() int { return len(v.nodes) }

// Nodes returns the match and then the rewrite. The nodes inside a loop or a branch follow it.
func (v *Variant) Nodes() []*Node { return v.nodes }

// IsMatched reports whether n has its value before the rewrite starts.
func (v *Variant) IsMatched(n *Node) bool { return n.ID < v.numMatched }

// A Native declares a function that is written in Go.
type Native struct {
	Name string
	// Params are the declared kinds; for a call in a PDL file and for a builtin, they are the kinds of the arguments.
	// An argument may be a Value, Type or Op where its range is declared, or a range where its element is.
	Params  []Kind
	Results []Kind
	// Span is the declaration, or the call if there is none.
	Span diag.Span
	// IsRewrite is set if the declaration starts with Rewrite, and not with Constraint.
	IsRewrite bool
	// HasCode is set if the declaration has a C++ body, which is never run.
	HasCode bool
	// Constraint is set for a type or attribute constraint from a .td file.
	Constraint *ods.Constraint
	// Interface is set for an op interface from a .td file, as ods.Op.TraitNames spells it.
	Interface string
}

// NativeOf returns the native that a constraint from a .td file declares.
func NativeOf(constraint *ods.NamedConstraint, span diag.Span) *Native {
	kind := [...]Kind{ods.OnType: Type, ods.OnAttr: Attr, ods.OnOp: Op}[constraint.Kind]
	return &Native{Name: constraint.Name, Params: []Kind{kind}, Span: span, Constraint: constraint.Constraint, Interface: constraint.Interface}
}

// A Handle hides a File's fields, so that a public type can be declared as one.
type Handle struct{ file *File }

// Handle wraps f.
func (f *File) Handle() *Handle { return &Handle{f} }

// File unwraps h.
func (h *Handle) File() *File { return h.file }
