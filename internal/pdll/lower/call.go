package lower

import (
	"slices"
	"strings"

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

// call pushes the results of f. The constraints on the parameters and results of a Rewrite give only their kinds.
func (l *Lowerer) call(f *Function, span diag.Span, args []*pattern.Node, negated bool) {
	l.spend(len(f.Params) + len(f.Results))
	if !f.IsRewrite {
		for i, param := range f.Params {
			l.constrain(param, args[i:i+1])
		}
	}
	base := len(l.stack)
	if f.Native != nil {
		if l.inRewrite() && !f.IsRewrite && !f.IsQuery {
			l.fail(diag.Errorf(span, "the native Constraint '%s' cannot be applied in a rewrite", f.Native.Name))
		}
		l.extended = l.extended || f.IsExtension
		if l.inRewrite() && !f.IsQuery {
			l.effects++
		}
		if l.inRewrite() && strings.EqualFold(f.Native.Name, "moveOpsIntoRegion") && len(args) > 0 {
			l.nameByFirstResult(args[len(args)-1:])
		}
		l.push(l.callNative(f.Native, span, args, negated)...)
	} else {
		l.inline(f, args)
	}
	if !f.IsRewrite {
		for i, result := range f.Results {
			l.constrain(result, l.stack[base+i:base+i+1])
		}
	}
}

// nameByFirstResult turns the "x.0" among nodes into result 0 where it is a variadic group, as on a defined scf.if.
// The group of an op with no results is empty, and so would not name the op.
func (l *Lowerer) nameByFirstResult(nodes []*pattern.Node) {
	for i, n := range nodes {
		switch {
		case n.Form == pattern.FormResults && n.Index == 0 && n.Kind == pattern.ValueRange:
			nodes[i] = l.node(pattern.FormResult, pattern.Value, n.Span)
			nodes[i].Parent = n.Parent
		case n.Form == pattern.FormRange:
			l.spend(len(n.Args))
			elements := slices.Clone(n.Args)
			if l.nameByFirstResult(elements); !slices.Equal(elements, n.Args) {
				nodes[i] = l.node(pattern.FormRange, n.Kind, n.Span)
				nodes[i].Args = elements
			}
		}
	}
}

func (l *Lowerer) callNative(native *pattern.Native, span diag.Span, args []*pattern.Node, negated bool) []*pattern.Node {
	call := l.node(pattern.FormCall, pattern.None, span)
	call.Native, call.Args, call.Negated = native, args, negated
	for i, kind := range native.Results {
		result := l.node(pattern.FormCallResult, kind, span)
		result.Parent, result.Index = call, i
		call.Results = append(call.Results, result)
	}
	return call.Results
}

// inline evaluates the returned expression after the body's variables have gone out of scope, as upstream does,
// so it evaluates again those that it needs.
func (l *Lowerer) inline(f *Function, args []*pattern.Node) {
	outer := len(l.trail)
	for i, param := range f.Params {
		l.bind(param, args[i])
	}
	body := len(l.trail)
	l.run(f.Body)
	if f.Return != nil {
		dropped := l.drop(body)
		defer func() {
			for _, v := range dropped {
				v.dropped = false
			}
		}()
		l.evaluate(f.Return)
	}
	l.unbind(outer)
}

func (l *Lowerer) drop(from int) (dropped []*Variable) {
	if l.matchOnce && !l.inRewrite() {
		return nil
	}
	kept := l.trail[:from]
	for _, v := range l.trail[from:] {
		if v.keep {
			kept = append(kept, v)
		} else {
			v.bound, v.dropped = false, true
			dropped = append(dropped, v)
		}
	}
	l.trail = kept
	return dropped
}
