package plain

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func opHandle(op store.Op) *handle { return &handle{Kind: pattern.Op, Op: op} }

// valuesHandle returns the values as a range, or as a Value if kind is not a range. It returns nil if they are not one.
func valuesHandle(values store.Range, kind pattern.Kind) *handle {
	switch {
	case kind.IsRange():
		return &handle{Kind: pattern.ValueRange, Values: values.AppendTo(nil)}
	case values.Len() == 1:
		return &handle{Kind: pattern.Value, Value: values.At(0)}
	}
	return nil
}

func typesOf(values *handle) *handle {
	if values.Kind == pattern.Value {
		return &handle{Kind: pattern.Type, Type: values.Value.Type()}
	}
	types := &handle{Kind: pattern.TypeRange}
	for _, v := range values.Values {
		types.Types = append(types.Types, v.Type())
	}
	return types
}

func firstValue(values *handle) store.Value {
	if values.Kind == pattern.Value {
		return values.Value
	} else if len(values.Values) > 0 {
		return values.Values[0]
	}
	return store.Value{}
}

// bind gives a node its value, and tests what the node says of it. at is the place that refers to the node.
func (m *matcher) bind(n *pattern.Node, h *handle, at diag.Span) bool {
	if wanted := m.value(n); wanted != nil {
		switch {
		case same(wanted, h):
			return true
		case n.IsLiteral:
			return m.fail(n.Span, describe(wanted), describe(h))
		case n.Name != "":
			return m.fail(at, fmt.Sprintf("%s, which '%s' already is", describe(wanted), n.Name), describe(h))
		}
		return m.fail(at, describe(wanted), describe(h))
	}
	m.values[n.ID] = h
	m.progress++
	switch {
	case m.err != nil:
		return false
	case n.Form == pattern.FormOperation:
		return m.bindOp(n, h.Op)
	case n.Form == pattern.FormResult || n.Form == pattern.FormResults:
		return m.bindResult(n, h)
	case n.Type == nil:
		return true
	case n.Kind != pattern.Attr:
		return m.bind(n.Type, typesOf(h), n.Span)
	case h.Attr == nil || h.Attr.Type == nil:
		return m.fail(n.Span, "an attribute with a type", describe(h))
	}
	return m.bind(n.Type, &handle{Kind: pattern.Type, Type: h.Attr.Type}, n.Span)
}

func (m *matcher) bindResult(n *pattern.Node, h *handle) bool {
	v := firstValue(h)
	if !v.Exists() {
		return m.fail(n.Parent.Span, "the results of "+describeWanted(n.Parent), "no values")
	} else if v.IsArgument() {
		return m.fail(n.Parent.Span, "a result of "+describeWanted(n.Parent), describe(h)+", a block argument")
	}
	if !m.bind(n.Parent, opHandle(v.Definer()), n.Span) {
		return false
	}
	results := m.resultOf(n, v.Definer())
	return results != nil && (same(results, h) || m.fail(n.Span, describe(results), describe(h)))
}

// resultOf returns what a Result or Results node names of op, or fails and returns nil.
func (m *matcher) resultOf(n *pattern.Node, op store.Op) *handle {
	results, exists := op.Results(), true
	if n.Form == pattern.FormResult {
		exists = n.Index < op.NumResults()
		if exists {
			results = results.Slice(n.Index, n.Index+1)
		}
	} else if n.Index != pattern.AllResults {
		results, exists = compiled.ResultGroup(op, n.Index)
	}
	return m.group(n.Span, "result", n.Index, n.Kind, results, exists)
}

func (m *matcher) group(at diag.Span, noun string, i int, kind pattern.Kind, values store.Range, exists bool) *handle {
	h := valuesHandle(values, kind)
	if !exists {
		m.fail(at, fmt.Sprint(noun, " ", i), "an op with too few "+noun+"s")
		return nil
	} else if h == nil {
		m.fail(at, fmt.Sprint("one value in ", noun, " group ", i), phrase.Count(values.Len(), "value"))
	}
	return h
}

func (m *matcher) bindOp(n *pattern.Node, op store.Op) bool {
	switch {
	case n.OpName != "" && !op.IsNamed(n.OpName), n.OtherNames() != nil && !slices.ContainsFunc(n.OtherNames(), op.IsNamed):
		return m.fail(n.Span, describeWanted(n), describe(opHandle(op)))
	case op.Has(store.Opaque):
		return m.fail(n.Span, "an op whose syntax is known", fmt.Sprintf("the opaque '%s'; %s", op.Name().Text, edit.OpaqueAdvice(op)))
	case !m.count(n.Span, n.OperandList(), op.NumOperands()) || !m.count(n.Span, n.ResultList(), op.NumResults()):
		return false
	case n.NumRegions != pattern.AnyRegions && n.NumRegions != op.NumRegions():
		return m.fail(n.Span, phrase.Count(n.NumRegions, "region"), phrase.Count(op.NumRegions(), "region"))
	}
	for _, entry := range n.Attrs {
		attr := op.Attr(entry.Name)
		if attr == nil {
			return m.fail(entry.Span, "an attribute '"+entry.Name+"'", describeAttrNames(op))
		}
		if !m.bind(entry.Value, &handle{Kind: pattern.Attr, Attr: attr}, entry.Span) {
			return false
		}
	}
	return m.bindList(n, n.OperandList(), op) && m.bindList(n, n.ResultList(), op)
}

func (m *matcher) bindList(n *pattern.Node, list pattern.List, op store.Op) bool {
	parts, mismatch := new(compiled.Cutter).Cut(op, list)
	if mismatch != compiled.Fits {
		wanted, found := describeMismatch(mismatch, list, op)
		return m.fail(n.Span, wanted, found)
	}
	if n.Alternatives != nil && !list.OfResults {
		for _, i := range n.Alternatives.Swaps {
			if m.choices.choose(2) == 1 {
				parts[i], parts[i+1] = parts[i+1], parts[i]
			}
		}
	}
	for i, entry := range list.Entries {
		h := m.group(n.Span, list.Noun(), i, entry.Kind, parts[i], true)
		if h != nil && list.OfResults {
			h = typesOf(h)
		}
		if h == nil || !m.bind(entry, h, n.Span) {
			return false
		}
	}
	return true
}

func (m *matcher) count(at diag.Span, list pattern.List, found int) bool {
	singles, _ := list.Count()
	wanted := phrase.Count(singles, list.Noun())
	if singles == len(list.Entries) {
		return found == singles || m.fail(at, wanted, phrase.Count(found, list.Noun()))
	}
	return found >= singles || m.fail(at, "at least "+wanted, phrase.Count(found, list.Noun()))
}
