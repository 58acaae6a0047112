package lower

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// define evaluates a declaration, binds the variable and pushes its nodes.
func (l *Lowerer) define(v *Variable) {
	base, firstNode, effects, regionOps := len(l.stack), len(l.nodes), l.effects, l.regionOps
	if v.Init == nil {
		l.push(l.declare(v))
	} else {
		l.evaluate(v.Init)
	}
	nodes := l.stack[base:]
	if len(nodes) == 1 && nodes[0].Name == "" {
		nodes[0].Name = v.Name
	}
	l.bind(v, nodes...)
	v.keep = l.regionOps > regionOps
	if v.Init != nil && v.OpNames != nil {
		l.requireName(v)
	}
	l.constrain(v, v.nodes)
	if v.dropped && v.Name != "" {
		l.evaluatedAgain(v, l.nodes[firstNode:], l.effects > effects)
	}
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

// requireName deals with "let v: Op<a.b> = e", where e may be any op. Upstream trusts the name, so only what it lacks is tested.
func (l *Lowerer) requireName(v *Variable) {
	if op := v.nodes[0]; op.Form == pattern.FormCallResult && !l.inRewrite() {
		l.unify(v.Span, pattern.Op, op, l.declare(v))
	} else if op.OpName != v.OpNames[0] && !l.inRewrite() {
		l.warnings = append(l.warnings, diag.Warningf(v.Span, "the name '%s' is not tested here; give it where the op is first matched", v.OpNames[0]))
	}
}

func (l *Lowerer) evaluatedAgain(v *Variable, nodes []*pattern.Node, hadEffects bool) {
	if !l.inRewrite() {
		l.matchedTwice = true
		for _, n := range nodes {
			hadEffects = hadEffects || n.Form == pattern.FormOperation || n.Form == pattern.FormOperand || n.Form == pattern.FormOperands
		}
	}
	if hadEffects {
		l.warnings = append(l.warnings, diag.Warningf(v.Span,
			"'%s' is evaluated here and again by 'return', which gets a second copy; write the expression in the 'return', or pass it in", v.Name))
	}
}

func (l *Lowerer) bind(v *Variable, nodes ...*pattern.Node) {
	v.nodes, v.keep = append(v.single[:0], nodes...), false
	if !v.bound {
		v.bound, l.trail = true, append(l.trail, v)
	}
}

// unbind forgets the variables from a place in the trail on.
func (l *Lowerer) unbind(from int) {
	for _, v := range l.trail[from:] {
		v.bound = false
	}
	l.trail = l.trail[:from]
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
