// Package native defines the functions that patterns call and that are written in Go, and the Call that gives them
// their arguments and takes their results.
package native

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// Section says where in a pattern a native may be called.
type Section uint8

// The sections.
const (
	InMatch   Section = 1 << iota // a condition
	InRewrite                     // an action
	Anywhere  = InMatch | InRewrite
)

// A Native is one signature of a function, with its code.
type Native struct {
	Name            string
	Params, Results []pattern.Kind
	Section         Section
	// Func sets every result and returns true, or else fails. Failing is no match in a match, and an error in a rewrite.
	// Its arguments are of the kinds in Params, and none has been erased. Several workers may run it at once.
	Func func(*Call) bool

	Checks Checks

	// SeesOutside is set if, from the ops inside an op that is isolated from above, the native can return that op or
	// anything outside it, or read there what a rewrite may change. A program that calls one runs on one worker.
	SeesOutside bool
	// AddsFunctions is set if the native adds to a symbol table that workers may share.
	AddsFunctions bool
	// TakesAbsent is set if an Attr argument may be absent, which is nil. Any other native fails without being called.
	TakesAbsent bool
	// TakesPlaceholders is set if a value may be a placeholder that only names an op. See Builder.OpNamedBy.
	TakesPlaceholders bool
}

// Checks holds, by position, what a literal argument must pass for the pattern to compile. An entry may be nil.
type Checks []func(*store.Attr) error

// String returns the signature, as in "size(Region) -> Attr".
func (n *Native) String() string { return Signature(n.Name, n.Params, n.Results) }

// IsRangeRead reports whether n is the standard "size(xs)" or "xs[i]" of a range, which look at one element at most.
func (n *Native) IsRangeRead() bool {
	return len(n.Params) > 0 && n.Params[0].IsRange() && n.Section == Anywhere && (n.Name == "size" || n.Name == pattern.Index)
}

// Mention returns how a message refers to the native. Users never name a builtin, and the message points to its syntax.
func (n *Native) Mention() string {
	switch n.Name {
	case pattern.Elements, pattern.SameSize:
		return "this loop"
	case pattern.Gathered:
		return "this comprehension"
	case pattern.As, pattern.ResultsOf:
		return "this conversion"
	}
	if strings.HasPrefix(n.Name, pattern.BuiltinPrefix) {
		return "this expression (" + n.Name + ")"
	}
	return "the native '" + n.Name + "'"
}

// Signature spells a name with the kinds of its parameters and results.
func Signature(name string, params, results []pattern.Kind) string {
	text := name + "(" + joinKinds(params) + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " -> " + joinKinds(results)
	}
	return text + " -> (" + joinKinds(results) + ")"
}

func joinKinds(kinds []pattern.Kind) string {
	return strings.Join(mapped.Slice(kinds, pattern.Kind.String), ", ")
}

// A Library holds natives by name. The signatures of one name are in the order in which they are tried.
type Library map[string][]Native

// A LibraryHandle hides a Library, so that a public type can be declared over it.
type LibraryHandle struct{ library Library }

// Handle wraps l.
func (l Library) Handle() *LibraryHandle { return &LibraryHandle{l} }

// Library unwraps the handle.
func (h *LibraryHandle) Library() Library { return h.library }
