package lower

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// call pushes the results of f. The constraints on the parameters and results of a Rewrite give only their kinds.
func (l *Lowerer) call(f *Function, span diag.Span, args []*pattern.Node, negated bool) {
	l.spend(len(f.Params) + len(f.Results))
	if !f.IsRewrite {
		for i, param := range f.Params {
			l.constrain(param, args[i:i+1])
		}
	}
	base := len(l.stack)
	switch {
	case f.Native == nil:
		l.inline(f, args)
	case l.inRewrite() && isMatchedOps(f.Native):
		l.push(l.matchedOps(span))
	default:
		if l.inRewrite() && !f.IsRewrite && !f.IsQuery {
			l.fail(diag.Errorf(span, "the native Constraint '%s' cannot be applied in a rewrite", f.Native.Name))
		}
		if l.inRewrite() && strings.EqualFold(f.Native.Name, "moveOpsIntoRegion") && len(args) > 0 {
			l.nameByFirstResult(args[len(args)-1:])
		}
		l.push(l.callNative(f.Native, span, args, negated)...)
	}
	if !f.IsRewrite {
		for i, result := range f.Results {
			l.constrain(result, l.stack[base+i:base+i+1])
		}
	}
}

func isMatchedOps(n *pattern.Native) bool {
	return strings.EqualFold(n.Name, "matchedOps") && len(n.Params) == 0 && slices.Equal(n.Results, []pattern.Kind{pattern.OpRange})
}

// matchedOps spells out the ops of the match, of which a native knows nothing.
func (l *Lowerer) matchedOps(span diag.Span) *pattern.Node {
	return l.builtin(pattern.InTextOrder, pattern.OpRange, span, l.joinMatchedOps(span, l.match))
}

func (l *Lowerer) joinMatchedOps(span diag.Span, match []*pattern.Node) *pattern.Node {
	l.spend(len(match))
	ops := l.node(pattern.FormRange, pattern.OpRange, span)
	ops.Args = pattern.MatchedOps(match)
	return ops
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
	return l.addResults(call, native.Results)
}

func (l *Lowerer) addResults(of *pattern.Node, kinds []pattern.Kind) []*pattern.Node {
	for i, kind := range kinds {
		result := l.node(pattern.FormCallResult, kind, of.Span)
		result.Parent, result.Index = of, i
		of.Results = append(of.Results, result)
	}
	return of.Results
}

// builtin calls a native that needs no declaration, and returns its result, or nil if that is of kind None.
func (l *Lowerer) builtin(name string, result pattern.Kind, span diag.Span, args ...*pattern.Node) *pattern.Node {
	native := &pattern.Native{Name: name, Span: span}
	for _, arg := range args {
		native.Params = append(native.Params, arg.Kind)
	}
	if result == pattern.None {
		l.callNative(native, span, args, false)
		return nil
	}
	native.Results = []pattern.Kind{result}
	return l.callNative(native, span, args, false)[0]
}

func (l *Lowerer) inline(f *Function, args []*pattern.Node) {
	outer := len(l.bound)
	for i, param := range f.Params {
		l.bind(param, args[i])
	}
	l.calls++
	l.run(f.Body)
	if f.Return != nil {
		l.evaluate(f.Return)
	}
	l.calls--
	l.unbind(outer)
}
