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
	if f.Native != nil {
		if l.inRewrite() && !f.IsRewrite && !f.IsQuery {
			l.fail(diag.Errorf(span, "the native Constraint '%s' cannot be applied in a rewrite", f.Native.Name))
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

func (l *Lowerer) inline(f *Function, args []*pattern.Node) {
	outer := len(l.trail)
	for i, param := range f.Params {
		l.bind(param, args[i])
	}
	l.run(f.Body)
	if f.Return != nil {
		l.evaluate(f.Return)
	}
	l.unbind(outer)
}
