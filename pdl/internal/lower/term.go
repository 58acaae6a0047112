// Package lower turns checked PDLL into the pattern graph. The checker hands it Terms, in which names are resolved, conversions
// are explicit and operators are calls. Lowering evaluates each once, inlining every function.
package lower

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A Term is a checked expression or statement. It gives one node, or one for each element of a tuple.
type Term interface {
	// lower pushes the term's nodes on the stack.
	lower(l *Lowerer)
}

// A Variable is a declared name, or a temporary of the checker's. Evaluating a term gives it nodes, and so terms are not shareable
// between goroutines.
type Variable struct {
	Name string
	Span diag.Span
	Kind pattern.Kind
	Init Term // nil for a variable that is matched
	Type Term // the t of Value<t>
	// OpNames are the choices of an Op. With Init, they are set if Init does not promise the name.
	OpNames     []string
	Constraints []Applied
	// Deferred is set if the variable will be tied to a call's result by a Unify.
	Deferred bool
	// IsAssigned is set if an Assign changes the variable.
	IsAssigned bool

	nodes   []*pattern.Node
	single  [1]*pattern.Node // backs nodes
	isBound bool
}

// An Applied is a Constraint in a variable's list.
type Applied struct {
	Span     diag.Span
	Function *Function
}

// A Function is a Constraint or a Rewrite.
type Function struct {
	IsRewrite       bool
	Params, Results []*Variable
	Native          *pattern.Native // if set, there is no Body
	// IsQuery is set for a native that changes nothing, and may be called in either section.
	IsQuery bool
	Body    []Term
	Return  Term
}

// Define evaluates a variable's declaration.
type Define struct{ Variable *Variable }

// Use reads a variable, evaluating its declaration if it has no nodes yet.
type Use struct{ Variable *Variable }

// A Literal is a constant Attr or Type.
type Literal struct {
	Span diag.Span
	Kind pattern.Kind
	Text string
}

// An Operation is an op expression.
type Operation struct {
	Span                    diag.Span
	Names                   []string
	Definition              *ods.Op // nil unless the file includes it
	HasOperands, HasResults bool
	Operands, Results       []Term
	Attrs                   []Attr
	NumRegions              int
	// After runs once the op exists, with Self bound to it.
	Self  *Variable
	After []Term
}

// An Attr is an entry of an attribute list. One that is Unlisted is only evaluated.
type Attr struct {
	Name     string
	Span     diag.Span
	Value    Term
	Unlisted bool
}

// A Result is one result, a group of results or all results of an op.
type Result struct {
	Span  diag.Span
	Of    Term
	Form  pattern.Form
	Kind  pattern.Kind
	Index int
}

// A Tuple gives the nodes of all its terms.
type Tuple struct{ Elements []Term }

// An Element evaluates a whole tuple, and gives one of its nodes.
type Element struct {
	Of    Term
	Index int
}

// A Range joins its elements.
type Range struct {
	Span     diag.Span
	Kind     pattern.Kind
	Elements []Term
}

// A Call calls a function.
type Call struct {
	Span     diag.Span
	Function *Function
	Args     []Term
	Negated  bool
}

// Unify makes two handles of one kind the same, binding a deferred variable if either side is one.
type Unify struct {
	Span        diag.Span
	Kind        pattern.Kind
	Left, Right Term
}

// A Sequence evaluates Before, and gives the nodes of Value.
type Sequence struct {
	Before []Term
	Value  Term
}

// A Choice holds if one of its options does, and gives that option's nodes.
type Choice struct {
	Span    diag.Span
	Kinds   []pattern.Kind // of the nodes that each option gives
	Options []Term
}

// A Branch evaluates Then if Condition holds, and otherwise Else.
type Branch struct {
	Span                  diag.Span
	Kinds                 []pattern.Kind // of the nodes that each side gives
	Condition, Then, Else Term
}

// A Loop evaluates Body for each element for which Condition, which may be nil, holds.
type Loop struct {
	Span      diag.Span
	Variables []LoopVariable
	// Kind is that of the array or range which gathers what Body gives, or None.
	Kind            pattern.Kind
	Condition, Body Term
}

// A LoopVariable runs over a sequence.
type LoopVariable struct {
	*Variable
	Sequence     Term
	SequenceKind pattern.Kind
	SequenceSpan diag.Span
}

// Assign gives a variable another handle.
type Assign struct {
	Span     diag.Span
	Variable *Variable
	Value    Term
}

// Either gives two nodes, in one order or the other.
type Either struct{ First, Second Term }

// A Change is an erase, a replace or a rewrite. The first in a pattern ends the match and names the root.
// A query ends in a rewrite with no Body.
type Change struct {
	Span   diag.Span
	Op     Term
	Erases bool
	With   []Term
	Body   []Term
}

// An Entry is the whole body of a function that a step calls.
type Entry struct {
	Span      diag.Span
	IsRewrite bool
	Params    []*Variable
	Value     Term
}
