package lower

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

func (t *Branch) lower(l *Lowerer) {
	control := &pattern.Control{Condition: l.condition(t.Span, t.Condition)}
	control.Bodies = []pattern.Body{l.body(t.Span, t.Then, t.Kinds), l.body(t.Span, t.Else, t.Kinds)}
	l.push(l.alternate(pattern.FormBranch, t.Span, control, t.Kinds)...)
}

// alternate adds a branch or a choice, and returns its results.
func (l *Lowerer) alternate(form pattern.Form, span diag.Span, control *pattern.Control, kinds []pattern.Kind) []*pattern.Node {
	if l.inRewrite() || !slices.ContainsFunc(control.Bodies, describesItsResult) {
		return l.control(form, span, control, nil, kinds)
	}
	result := l.declare(&Variable{Span: span, Kind: kinds[0]})
	for i, body := range control.Bodies {
		control.Bodies[i] = l.extend(body, func(yields []*pattern.Node) []*pattern.Node {
			l.unify(span, kinds[0], yields[0], result)
			return nil
		})
	}
	l.control(form, span, control, nil, nil)
	return []*pattern.Node{result}
}

func (t *Loop) lower(l *Lowerer) {
	sequences := l.sequences(t.Variables)
	control, bound := &pattern.Control{}, len(l.bound)
	for _, v := range t.Variables {
		element := &pattern.Node{Form: pattern.FormVariable, Kind: v.Kind, Span: v.Span, Name: v.Name, Depth: l.bodies + 1}
		control.Elements = append(control.Elements, element)
		l.bind(v.Variable, element)
	}
	if t.Condition != nil {
		control.Condition = l.condition(t.Span, t.Condition)
	}
	control.Bodies = []pattern.Body{l.body(t.Span, t.Body, nil)}
	l.unbind(bound)

	var kinds []pattern.Kind
	if t.Kind != pattern.None {
		kinds = append(kinds, t.Kind)
	}
	l.push(l.control(pattern.FormLoop, t.Span, control, sequences, kinds)...)
}

// sequences returns an array or a range for each variable, and tests that they have one size.
func (l *Lowerer) sequences(variables []LoopVariable) []*pattern.Node {
	sequences := make([]*pattern.Node, len(variables))
	for i, v := range variables {
		span := v.SequenceSpan
		sequences[i] = l.as(v.SequenceKind, l.one(v.Sequence))
		if v.SequenceKind == pattern.Attr {
			sequences[i] = l.builtin(pattern.Elements, pattern.Attr, span, sequences[i])
		}
		if i > 0 {
			sizeOf := func(n *pattern.Node) *pattern.Node { return l.builtin("size", pattern.Attr, span, n) }
			l.builtin(pattern.SameSize, pattern.None, span, sizeOf(sequences[0]), sizeOf(sequences[i]))
		}
	}
	return sequences
}

func (t *Assign) lower(l *Lowerer) {
	start := len(l.nodes)
	value := l.as(t.Variable.Kind, l.one(t.Value))
	n := l.node(pattern.FormAssign, pattern.None, t.Span)
	n.Parent, n.Args = t.Variable.nodes[0], []*pattern.Node{value}
	if onlyAppends(n, l.nodes[start:n.ID]) { // copying the range in each turn of a loop would be quadratic
		old := value.Args[0]
		n.Appends, old.Form, old.Args = true, pattern.FormRange, nil
	}
}

// onlyAppends reports whether an assignment is "s = (s, ...)", where the nodes of its value do not otherwise need that copy of s.
func onlyAppends(assign *pattern.Node, nodes []*pattern.Node) bool {
	value := assign.Args[0]
	if value.Form != pattern.FormRange || len(value.Args) == 0 {
		return false
	}
	old := value.Args[0]
	if old.Form != pattern.FormCopy || old.Args[0] != assign.Parent || !slices.Contains(nodes, old) || slices.Contains(value.Args[1:], old) {
		return false
	}
	return !slices.ContainsFunc(nodes, func(n *pattern.Node) bool {
		inputs := slices.Collect(n.Inputs())
		return n.Form == pattern.FormAssign || slices.Contains(inputs, value) || n != value && slices.Contains(inputs, old)
	})
}

// copyOf returns a node that keeps the value which n has now.
func (l *Lowerer) copyOf(n *pattern.Node, span diag.Span) *pattern.Node {
	c := l.node(pattern.FormCopy, n.Kind, span)
	c.Args, c.Name = []*pattern.Node{n}, n.Name
	return c
}

// as returns n as exactly that kind. Elsewhere an element may stand for its range, and a range for its one element.
func (l *Lowerer) as(kind pattern.Kind, n *pattern.Node) *pattern.Node {
	if n.Kind == kind {
		return n
	}
	kinds := []pattern.Kind{kind}
	return l.callNative(&pattern.Native{Name: pattern.As, Params: kinds, Results: kinds, Span: n.Span}, n.Span, []*pattern.Node{n}, false)[0]
}

// inBody returns the nodes that fill adds, as a body that yields what fill returns.
func (l *Lowerer) inBody(span diag.Span, nodes []*pattern.Node, fill func() (yields []*pattern.Node)) pattern.Body {
	outer, bound := l.scope, len(l.bound)
	l.scope = scope{nodes: nodes, bodies: outer.bodies + 1, rewrites: outer.rewrites}
	yields := fill()
	l.node(pattern.FormReturn, pattern.None, span).Args = yields
	l.resolvePlaceholders()
	body := l.nodes
	l.unbind(bound)
	l.scope = outer
	return body
}

// body evaluates t in a body of its own. It converts the yields to kinds, if there are any.
func (l *Lowerer) body(span diag.Span, t Term, kinds []pattern.Kind) pattern.Body {
	return l.inBody(span, nil, func() []*pattern.Node {
		yields := l.list([]Term{t})
		for i, kind := range kinds {
			yields[i] = l.as(kind, yields[i])
		}
		return yields
	})
}

func (l *Lowerer) condition(span diag.Span, t Term) pattern.Body {
	return l.inBody(span, nil, func() []*pattern.Node {
		l.rewrites = false
		l.evaluate(t)
		return nil
	})
}

// extend returns the body with the nodes that more adds, and with other yields.
func (l *Lowerer) extend(body pattern.Body, more func(yields []*pattern.Node) []*pattern.Node) pattern.Body {
	last := len(body) - 1
	return l.inBody(body[last].Span, body[:last:last], func() []*pattern.Node { return more(body.Yields()) })
}

// control adds a node that has bodies, and returns a result for each of kinds.
func (l *Lowerer) control(form pattern.Form, span diag.Span, c *pattern.Control, sequences []*pattern.Node, kinds []pattern.Kind) []*pattern.Node {
	own := len(kinds)
	c.GathersOps = !l.inRewrite() && slices.ContainsFunc(c.Bodies, func(b pattern.Body) bool { return pattern.MatchedOps(b) != nil })
	if c.GathersOps {
		kinds = append(slices.Clip(kinds), pattern.OpRange)
		for i, body := range c.Bodies {
			c.Bodies[i] = l.extend(body, func(yields []*pattern.Node) []*pattern.Node { return append(yields, l.joinMatchedOps(span, body)) })
		}
	}
	outer := appendOuter(nil, c.Condition, l.bodies+1)
	for _, body := range c.Bodies {
		outer = appendOuter(outer, body, l.bodies+1)
	}
	l.spend(len(outer))

	n := l.node(form, pattern.None, span)
	n.Control, n.Args = c, sequences
	seen := map[*pattern.Node]bool{}
	for _, used := range outer {
		if !seen[used] {
			seen[used] = true
			n.Args = append(n.Args, used)
		}
	}
	return l.addResults(n, kinds)[:own]
}

// appendOuter appends the nodes that a body of that depth uses from outside.
func appendOuter(outer []*pattern.Node, body pattern.Body, depth int32) []*pattern.Node {
	for _, n := range body {
		for input := range n.Inputs() {
			if input.Depth < depth {
				outer = append(outer, input)
			}
		}
	}
	return outer
}
