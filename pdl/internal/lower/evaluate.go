package lower

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

func (t Define) lower(l *Lowerer) { l.define(t.Variable) }

func (t Use) lower(l *Lowerer) {
	if !t.Variable.isBound {
		l.define(t.Variable)
		return
	}
	if t.Variable.IsAssigned {
		l.push(l.copyOf(t.Variable.nodes[0], t.Variable.Span))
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
	names := l.chooseNames(t.Names)
	operands := l.listOrAny(t.Operands, t.HasOperands, pattern.FormOperands, pattern.ValueRange, t.Span)
	var attrs []pattern.NamedAttr
	for _, attr := range t.Attrs {
		if value := l.one(attr.Value); !attr.Unlisted {
			attrs = append(attrs, pattern.NamedAttr{Name: attr.Name, Span: attr.Span, Value: value})
		}
	}
	types := l.listOrAny(t.Results, t.HasResults, pattern.FormTypes, pattern.TypeRange, t.Span)
	op := l.node(pattern.FormOperation, pattern.Op, t.Span)
	op.Args, op.Attrs, op.ResultTypes, op.NumRegions = operands, attrs, types, t.NumRegions
	if !l.expands() {
		op.Alternatives = swapsIn(t.Operands)
	}
	setNames(op, names)
	if l.inRewrite() {
		op.MayHaveNoResults = t.HasResults && len(types) == 0
	} else {
		op.OperandsByGroup = op.OperandList().GroupsMatter(t.Definition)
		op.ResultsByGroup = op.ResultList().GroupsMatter(t.Definition)
	}
	if t.Self != nil {
		l.bind(t.Self, op)
	}
	l.run(t.After)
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
	base := len(l.stack)
	l.evaluate(t.Of)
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

func (t *Change) lower(l *Lowerer) {
	op := l.one(t.Op)
	if !l.inRewrite() {
		op = l.setRoot(resolve(op), t.Span)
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

func (t *Entry) lower(l *Lowerer) {
	for _, param := range t.Params {
		n := l.node(pattern.FormVariable, param.Kind, param.Span)
		l.params = append(l.params, n)
		l.bind(param, n)
	}
	if t.IsRewrite {
		l.endMatch()
	}
	results := l.list([]Term{t.Value})
	if !t.IsRewrite {
		l.endMatch()
	}
	l.node(pattern.FormReturn, pattern.None, t.Span).Args = results
}
