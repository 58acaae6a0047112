// Package lower turns checked PDLL into the pattern graph. The checker hands it Terms, in which names are resolved, conversions
// are explicit and operators are calls. Lowering evaluates them as upstream does, quirks included, inlining every function.
package lower

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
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

	nodes   []*pattern.Node
	single  [1]*pattern.Node // backs nodes
	bound   bool
	keep    bool // it built an op with regions, so a return does not evaluate it again
	dropped bool // its function's body evaluated it, and the return has not yet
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
	// IsExtension is set for a native that upstream does not have.
	IsExtension bool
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
	Span  diag.Span // of the tuple
	Of    Term
	Index int
	// Repeats is set if an earlier Element has already evaluated the tuple.
	Repeats bool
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

// A Choice evaluates one of its options in each variant.
type Choice struct{ Options []Term }

// Either gives two nodes, in one order or the other.
type Either struct{ First, Second Term }

// A Change is an erase, a replace or a rewrite. The first in a pattern ends the match and names the root.
type Change struct {
	Span   diag.Span
	Op     Term
	Erases bool
	With   []Term
	Body   []Term
}

func (t Define) lower(l *Lowerer) { l.define(t.Variable) }

func (t Use) lower(l *Lowerer) {
	if !t.Variable.bound {
		l.define(t.Variable)
		return
	}
	for _, n := range t.Variable.nodes {
		l.push(resolve(n))
	}
}

func (t *Literal) lower(l *Lowerer) {
	if err := l.CheckLiteral(t); err != nil {
		l.fail(err)
	}
	n := l.node(pattern.FormAttribute, t.Kind, t.Span)
	if t.Kind == pattern.Type {
		n.Form = pattern.FormType
	}
	n.IsLiteral, n.Literals = true, []string{t.Text}
	l.push(n)
}

func (t *Operation) lower(l *Lowerer) {
	name := l.chooseName(t.Names)
	operands := l.listOrAny(t.Operands, t.HasOperands, pattern.FormOperands, pattern.ValueRange, t.Span)
	var attrs []pattern.NamedAttr
	for _, attr := range t.Attrs {
		if value := l.one(attr.Value); !attr.Unlisted {
			attrs = append(attrs, pattern.NamedAttr{Name: attr.Name, Span: attr.Span, Value: value})
		}
	}
	types := l.listOrAny(t.Results, t.HasResults, pattern.FormTypes, pattern.TypeRange, t.Span)
	op := l.node(pattern.FormOperation, pattern.Op, t.Span)
	op.OpName, op.Args, op.Attrs, op.ResultTypes, op.NumRegions = name, operands, attrs, types, t.NumRegions
	if l.inRewrite() {
		l.created(op, t.HasResults)
	}
	if t.Self != nil {
		l.bind(t.Self, op)
		l.run(t.After)
	}
	l.push(op)
}

func (t *Result) lower(l *Lowerer) {
	parent := l.one(t.Of)
	n := l.node(t.Form, t.Kind, t.Span)
	n.Parent, n.Index = parent, t.Index
	l.push(n)
}

func (t *Tuple) lower(l *Lowerer) { l.evaluateAll(t.Elements) }

func (t *Element) lower(l *Lowerer) {
	base, effects := len(l.stack), l.effects
	l.evaluate(t.Of)
	if t.Repeats && l.inRewrite() && l.effects > effects {
		l.warnings = append(l.warnings, diag.Warningf(t.Span,
			"this tuple is converted, so it is evaluated once for each of its elements; give the ops in it names with 'let' first"))
	}
	l.stack = append(l.stack[:base], l.stack[base+t.Index])
}

func (t *Range) lower(l *Lowerer) {
	elements := l.list(t.Elements)
	n := l.node(pattern.FormRange, t.Kind, t.Span)
	n.Args = elements
	l.push(n)
}

func (t *Call) lower(l *Lowerer) { l.call(t.Function, t.Span, l.list(t.Args), t.Negated) }

func (t *Unify) lower(l *Lowerer) {
	left, right := l.one(t.Left), l.one(t.Right)
	l.unify(t.Span, t.Kind, resolve(left), right)
}

func (t *Sequence) lower(l *Lowerer) {
	l.run(t.Before)
	l.evaluate(t.Value)
}

func (t *Choice) lower(l *Lowerer) {
	option := l.choose(len(t.Options))
	l.run(t.Options[option : option+1])
}

func (t *Either) lower(l *Lowerer) {
	swap := l.choose(2) == 1
	first, second := l.one(t.First), l.one(t.Second)
	if swap {
		first, second = second, first
	}
	l.push(first, second)
}

func (t *Change) lower(l *Lowerer) {
	op := l.one(t.Op)
	if !l.inRewrite() {
		op = l.endMatch(resolve(op), t.Span)
	}
	switch {
	case t.Erases:
		l.node(pattern.FormErase, pattern.None, t.Span).Parent = op
	case t.With != nil:
		with := l.list(t.With)
		n := l.node(pattern.FormReplace, pattern.None, t.Span)
		n.Parent, n.Args = op, with
	default:
		l.run(t.Body)
	}
}
