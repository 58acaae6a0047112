package lower

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// formPlaceholder marks a node that stands for the result of a call that comes later, as "r: Region" does until its op exists.
// Its Parent is that result, once it is known. No placeholder is left when the match ends.
const formPlaceholder pattern.Form = 255

func (l *Lowerer) placeholder(v *Variable) *pattern.Node {
	n := &pattern.Node{Form: formPlaceholder, Kind: v.Kind, Span: v.Span, Name: v.Name, Depth: l.bodies}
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
	// A body cannot give a value to a variable from outside it.
	isOpen := func(n *pattern.Node) bool { return n.Form == formPlaceholder && n.Depth == l.bodies }
	if isOpen(right) {
		left, right = right, left
	}
	if !isOpen(left) || left == right {
		native := &pattern.Native{Name: pattern.Equals, Params: []pattern.Kind{kind, kind}, Span: span}
		l.callNative(native, span, []*pattern.Node{left, right}, false)
		return
	}
	left.Parent = right
	right.Name = cmp.Or(right.Name, left.Name)
}

// resolvePlaceholders puts the real nodes in the place of placeholders, and reorders the match so that each node follows its inputs.
func (l *Lowerer) resolvePlaceholders() {
	for _, n := range l.placeholders {
		if n := resolve(n); n.Form == formPlaceholder && n.Depth == l.bodies {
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
			placed.ID = len(l.nodes)
			l.nodes = append(l.nodes, placed)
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
	if n.Control != nil {
		for _, inner := range slices.Concat(n.Control.Condition, slices.Concat(n.Control.Bodies...)) {
			resolveInputs(inner)
		}
	}
}
