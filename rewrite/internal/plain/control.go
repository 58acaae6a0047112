package plain

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

func (m *matcher) solveBody(body pattern.Body) bool {
	for _, n := range body {
		m.values[n.ID] = nil
	}
	return m.solve(body)
}

// test reports whether n's condition, if it has one, holds. If that cannot be told, the match fails.
func (m *matcher) test(n *pattern.Node) (holds, isDecided bool) {
	if n.Control.Condition == nil {
		return true, true
	}
	closest, progress, undecided := m.closest, m.progress, m.undecided
	holds = m.tryAll(n, func() bool { return m.solveBody(n.Control.Condition) })
	if !holds && (m.undecided != undecided || m.err != nil) {
		return false, false
	}
	m.closest, m.progress = closest, progress
	return holds, true
}

// fork matches a branch or a choice.
func (m *matcher) fork(n *pattern.Node) bool {
	holds, isDecided := m.test(n)
	if !isDecided {
		return false
	}
	var side pattern.Body
	attempt := func() bool {
		switch bodies := n.Control.Bodies; {
		case n.Form == pattern.FormChoice:
			side = bodies[m.choices.choose(len(bodies))]
		case holds:
			side = bodies[0]
		default:
			side = bodies[1]
		}
		return m.solveBody(side)
	}
	if !n.CanRetry() {
		return m.tryAll(n, attempt) && m.setResults(n, mapped.Slice(side.Yields(), m.value))
	}
	progress := m.progress
	if !attempt() {
		return false
	}
	m.progress = progress + n.Results[0].ID - n.ID // further than any side that failed has come
	return m.setResults(n, mapped.Slice(side.Yields(), m.value))
}

func (m *matcher) setResults(n *pattern.Node, values []*handle) bool {
	m.progress++
	for i, result := range n.Results {
		if !m.setResult(result, values[i]) {
			return false
		}
	}
	return true
}

func (m *matcher) loop(n *pattern.Node) bool {
	body := n.Control.Bodies[0]
	results := mapped.Slice(n.Results, func(result *pattern.Node) *handle { return &handle{Kind: result.Kind} })
	var array []*store.Attr
	for turn := range sizeOf(m.value(n.Args[0])) {
		for i, element := range n.Control.Elements {
			m.values[element.ID] = elementOf(m.value(n.Args[i]), turn)
		}
		earlier := m.closest
		isTaken, isDecided := m.test(n)
		if !isDecided || isTaken && !m.tryAll(n, func() bool { return m.solveBody(body) }) {
			if first := n.Control.Elements[0]; m.closest != earlier && first.Name != "" {
				m.closest.Found += fmt.Sprintf(", in the turn in which '%s' is %s", first.Name, describe(m.value(first)))
			}
			return false
		}
		for i := 0; isTaken && i < len(results); i++ {
			if yield := m.value(body.Yields()[i]); yield.Kind == pattern.Attr {
				array = append(array, yield.Attr)
			} else {
				extend(results[i], yield)
			}
		}
	}
	if len(results) > 0 && results[0].Kind == pattern.Attr {
		results[0].Attr = m.module.Array(array...)
	}
	return m.setResults(n, results)
}

// sizeOf takes an array or a range.
func sizeOf(sequence *handle) int {
	if sequence.Kind == pattern.Attr {
		return len(sequence.Attr.Elems)
	}
	return sequence.Len()
}

func elementOf(sequence *handle, i int) *handle {
	switch sequence.Kind {
	case pattern.Attr:
		return &handle{Kind: pattern.Attr, Attr: sequence.Attr.Elems[i]}
	case pattern.TypeRange:
		return &handle{Kind: pattern.Type, Type: sequence.Types[i]}
	case pattern.ValueRange:
		return &handle{Kind: pattern.Value, Value: sequence.Values[i]}
	}
	return opHandle(sequence.Ops[i])
}

// extend adds an element, or the elements of a range, to a range.
func extend(whole, part *handle) {
	switch part.Kind {
	case pattern.Type:
		whole.Types = append(whole.Types, part.Type)
	case pattern.TypeRange:
		whole.Types = append(whole.Types, part.Types...)
	case pattern.Value:
		whole.Values = append(whole.Values, part.Value)
	case pattern.ValueRange:
		whole.Values = append(whole.Values, part.Values...)
	case pattern.Op:
		whole.Ops = append(whole.Ops, part.Op)
	case pattern.OpRange:
		whole.Ops = append(whole.Ops, part.Ops...)
	}
}
