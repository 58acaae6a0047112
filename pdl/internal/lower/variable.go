package lower

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// define evaluates a declaration, binds the variable and pushes its nodes.
func (l *Lowerer) define(v *Variable) {
	base := len(l.stack)
	if v.Init == nil {
		l.push(l.declare(v))
	} else {
		l.evaluate(v.Init)
	}
	nodes := l.stack[base:]
	if len(nodes) == 1 && nodes[0].Name == "" {
		nodes[0].Name = v.Name
	}
	if v.IsAssigned {
		nodes[0] = l.copyOf(l.as(v.Kind, nodes[0]), v.Span)
	}
	if v.Name != "" && l.calls == 0 && l.bodies == 0 && !l.inRewrite() {
		for _, n := range nodes {
			l.variables = append(l.variables, pattern.Variable{Name: v.Name, Node: n})
		}
	}
	l.bind(v, nodes...)
	if v.Init != nil && v.OpNames != nil {
		l.requireName(v)
	}
	l.constrain(v, v.nodes)
}

// declare makes the node of a variable with no initializer.
func (l *Lowerer) declare(v *Variable) *pattern.Node {
	form := pattern.FormAttribute
	switch v.Kind {
	case pattern.Op:
		return l.one(&Operation{Span: v.Span, Names: v.OpNames, NumRegions: pattern.AnyRegions})
	case pattern.Type:
		form = pattern.FormType
	case pattern.TypeRange:
		form = pattern.FormTypes
	case pattern.Value:
		form = pattern.FormOperand
	case pattern.ValueRange:
		form = pattern.FormOperands
	case pattern.Region, pattern.Block, pattern.OpRange:
		return l.placeholder(v)
	}
	if v.Deferred && v.Type == nil {
		return l.placeholder(v)
	}
	var t *pattern.Node
	if v.Type != nil {
		t = l.one(v.Type)
	}
	n := l.node(form, v.Kind, v.Span)
	n.Type = t
	return n
}

// requireName tests the name in "let v: Op<a.b> = e", where e may be any op.
func (l *Lowerer) requireName(v *Variable) {
	op := v.nodes[0]
	switch {
	case slices.Contains(v.OpNames, op.OpName):
	case l.inRewrite():
		l.builtin(pattern.RequireName, pattern.None, v.Span, op, l.one(&Literal{Span: v.Span, Kind: pattern.Attr, Text: syntax.Quote(v.OpNames[0])}))
	case op.Form == pattern.FormOperation && op.OpName == "" && op.OtherNames() == nil && op.Depth == l.bodies:
		setNames(op, l.chooseNames(v.OpNames))
	default:
		l.unify(v.Span, pattern.Op, op, l.declare(v))
	}
}

func (l *Lowerer) bind(v *Variable, nodes ...*pattern.Node) {
	v.nodes = append(v.single[:0], nodes...)
	if !v.isBound {
		v.isBound = true
		l.bound = append(l.bound, v)
	}
}

// unbind forgets the variables that were bound after the first so many.
func (l *Lowerer) unbind(from int) {
	for _, v := range l.bound[from:] {
		v.isBound = false
	}
	l.bound = l.bound[:from]
}

// constrain applies the constraints in v's list to nodes.
func (l *Lowerer) constrain(v *Variable, nodes []*pattern.Node) {
	base := len(l.stack)
	for _, applied := range v.Constraints {
		l.depth++
		l.spend(1)
		l.call(applied.Function, applied.Span, []*pattern.Node{resolve(nodes[0])}, false)
		l.depth--
	}
	l.stack = l.stack[:base]
}
