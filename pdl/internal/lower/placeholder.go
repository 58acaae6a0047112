package lower

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// formPlaceholder marks a node that stands for the result of a call that comes later, as "r: Region" does until its op exists.
// Its Parent is that result, once it is known. No placeholder is left when the match ends.
const formPlaceholder pattern.Form = 255

func (l *Lowerer) placeholder(v *Variable) *pattern.Node {
	n := &pattern.Node{Form: formPlaceholder, Kind: v.Kind, Span: v.Span, Name: v.Name}
	if l.inRewrite() {
		l.fail(diag.Errorf(v.Span, "%s needs a value, since a rewrite matches nothing", n))
	}
	l.placeholders = append(l.placeholders, n)
	return n
}

func resolve(n *pattern.Node) *pattern.Node {
	for n.Form == formPlaceholder && n.Parent != nil {
		n = n.Parent
	}
	return n
}

func (l *Lowerer) unify(span diag.Span, kind pattern.Kind, left, right *pattern.Node) {
	if right.Form == formPlaceholder {
		left, right = right, left
	}
	if left.Form != formPlaceholder || left == right {
		native := &pattern.Native{Name: pattern.Equals, Params: []pattern.Kind{kind, kind}, Span: span}
		l.callNative(native, span, []*pattern.Node{left, right}, false)
		return
	}
	if left.Parent = right; right.Name == "" {
		right.Name = left.Name
	}
}

// settle puts the real nodes in the place of placeholders, and reorders the match so that each node follows its inputs.
func (l *Lowerer) settle() {
	for _, n := range l.placeholders {
		if resolve(n).Form == formPlaceholder {
			l.fail(diag.Errorf(n.Span, "nothing gives %s a value; put it in an op's region list, or compare it with '=='", n))
		}
	}
	if len(l.placeholders) == 0 {
		return
	}
	const unplaced, placing = -1, -2
	nodes := slices.Clone(l.nodes)
	for _, n := range nodes {
		n.ID = unplaced
		resolveInputs(n)
	}
	l.nodes = l.nodes[:0]
	var place func(n *pattern.Node)
	place = func(n *pattern.Node) {
		if n.Form == pattern.FormCallResult {
			n = n.Parent
		}
		if n.ID == placing {
			l.fail(diag.Errorf(n.Span, "%s depends on itself; match the op first, and compare with '==' afterwards", n))
		}
		if n.ID != unplaced {
			return
		}
		n.ID = placing
		for input := range n.Inputs() {
			place(input)
		}
		for _, placed := range append([]*pattern.Node{n}, n.Results...) {
			placed.ID, l.nodes = len(l.nodes), append(l.nodes, placed)
		}
	}
	for _, n := range nodes {
		place(n)
	}
}

// resolveInputs leaves out types, which are never placeholders.
func resolveInputs(n *pattern.Node) {
	for i, arg := range n.Args {
		n.Args[i] = resolve(arg)
	}
	for i, attr := range n.Attrs {
		n.Attrs[i].Value = resolve(attr.Value)
	}
}
