// Package plain matches one variant by walking its graph, slowly and with no shared state. It says why a match fails,
// and it is the reference that the bytecode is tested against.
package plain

import (
	"context"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Failure is a condition that did not hold.
type Failure struct {
	Span          diag.Span
	Wanted, Found string
	// Progress counts the nodes that had been bound by then, to tell which of several attempts came closest.
	Progress int
}

type handle = native.Handle

type matcher struct {
	program *compiled.Program
	variant *pattern.Variant
	module  *store.Module
	call    *native.Call
	// values holds the handle of each bound node, and an empty one for each call that has held.
	values   []*handle
	progress int
	closest  *Failure
	err      error
}

// Match returns nil if the variant, which is one of the program's, matches op. Otherwise it returns the first condition
// that failed; in a search among users, that is for the user that came closest.
func Match(p *compiled.Program, v *pattern.Variant, op store.Op) (*Failure, error) {
	m := &matcher{program: p, variant: v, module: op.Module(), call: native.NewCall(context.Background(), op.Module(), true), values: make([]*handle, v.Len())}
	if m.bind(v.Root, opHandle(op), v.Root.Span) && m.solve() && m.err == nil {
		return nil, nil
	}
	return m.closest, m.err
}

func (m *matcher) fail(span diag.Span, wanted, found string) bool {
	if m.closest == nil || m.progress > m.closest.Progress {
		m.closest = &Failure{span, wanted, found, m.progress}
	}
	return false
}

// value returns the handle of a bound node or a literal, or nil.
func (m *matcher) value(n *pattern.Node) *handle {
	if m.values[n.ID] != nil || !n.IsLiteral {
		return m.values[n.ID]
	}
	value := &handle{Kind: n.Kind}
	for _, text := range n.Literals {
		parsed, fault := literal.Parse(m.module, n.Kind.Element(), text, n.Span)
		if fault != nil {
			m.err = fault
			return nil
		}
		value.Attr, value.Type, value.Types = parsed.Attr, parsed.Type, append(value.Types, parsed.Type)
	}
	return value
}

func (m *matcher) isBound(n *pattern.Node) bool { return m.value(n) != nil }

// solve binds what the walk from the root has left unbound.
func (m *matcher) solve() bool {
	for m.err == nil {
		var holds bool
		if n := m.find(m.isReady); n != nil {
			holds = m.evaluate(n)
		} else if n = m.find(func(n *pattern.Node) bool { return m.canBind(n) && n.Args[0].Kind > pattern.TypeRange }); n != nil {
			holds = m.bindEqual(n)
		} else if n = m.furtherRoot(); n != nil {
			return m.search(n)
		} else if n = m.find(m.canBind); n != nil {
			holds = m.bindEqual(n)
		} else {
			return true
		}
		if !holds {
			break
		}
	}
	return false
}

func (m *matcher) find(test func(*pattern.Node) bool) *pattern.Node {
	for _, n := range m.variant.Match {
		if m.values[n.ID] == nil && test(n) {
			return n
		}
	}
	return nil
}

func (m *matcher) isReady(n *pattern.Node) bool {
	switch n.Form {
	case pattern.FormResult, pattern.FormResults:
		return m.isBound(n.Parent)
	case pattern.FormCall:
		return !slices.ContainsFunc(n.Args, func(arg *pattern.Node) bool { return !m.isBound(arg) })
	}
	return false
}

func (m *matcher) evaluate(n *pattern.Node) bool {
	if n.Form == pattern.FormCall {
		return m.callNative(n)
	}
	m.values[n.ID] = m.resultOf(n, m.value(n.Parent).Op)
	return m.values[n.ID] != nil
}

func (m *matcher) canBind(n *pattern.Node) bool {
	isFree := func(side *pattern.Node) bool { return !m.isBound(side) && side.Form != pattern.FormCallResult }
	return n.IsBinding() && (isFree(n.Args[0]) && m.isBound(n.Args[1]) || isFree(n.Args[1]) && m.isBound(n.Args[0]))
}

func (m *matcher) bindEqual(call *pattern.Node) bool {
	m.values[call.ID] = &handle{}
	if known := m.value(call.Args[0]); known != nil {
		return m.bind(call.Args[1], known, call.Span)
	}
	return m.bind(call.Args[0], m.value(call.Args[1]), call.Span)
}

// furtherRoot returns the last op that is not bound but has a bound operand.
func (m *matcher) furtherRoot() *pattern.Node {
	for _, n := range slices.Backward(m.variant.Match) {
		if n.Form == pattern.FormOperation && !m.isBound(n) && slices.ContainsFunc(n.Args, m.isBound) {
			return n
		}
	}
	return nil
}

func (m *matcher) search(n *pattern.Node) bool {
	shared := m.value(n.Args[slices.IndexFunc(n.Args, m.isBound)])
	values, progress := m.values, m.progress
	if v := firstValue(shared); v.Exists() {
		for use := range v.Uses() {
			if n.OpName != "" && !use.User().IsNamed(n.OpName) {
				continue
			}
			m.values, m.progress = slices.Clone(values), progress
			if m.bind(n, opHandle(use.User()), n.Span) && m.solve() {
				return true
			}
		}
	}
	m.progress = progress
	return m.fail(n.Span, describeWanted(n)+" among the users of "+describe(shared), describeUsers(firstValue(shared)))
}

func (m *matcher) callNative(n *pattern.Node) bool {
	m.values[n.ID] = &handle{}
	args := make([]*handle, len(n.Args))
	for i, arg := range n.Args {
		args[i] = m.value(arg)
	}
	if n.IsIdentity() {
		return same(args[0], args[1]) || m.failCall(n, args, "")
	}
	m.call.Prepare(m.program.Bindings[n.Native], nil)
	for i, arg := range args {
		*m.call.Arg(i) = *arg
	}
	holds, err := m.call.Invoke()
	switch {
	case err != nil:
		m.err = diag.Errorf(n.Span, "in %s: %v", m.variant.Pattern, err)
		return false
	case holds == n.Negated || m.call.Undecided():
		return m.failCall(n, args, m.call.Reason())
	}
	m.progress++
	for _, result := range n.Results {
		kept := *m.call.Result(result.Index)
		kept.Types, kept.Values, kept.Ops = slices.Clone(kept.Types), slices.Clone(kept.Values), slices.Clone(kept.Ops)
		if given := m.values[result.ID]; given != nil && !same(given, &kept) {
			return m.fail(n.Span, describe(&kept), describe(given))
		}
		m.values[result.ID] = &kept
	}
	return true
}

func same(a, b *handle) bool {
	switch a.Kind {
	case pattern.Attr:
		return a.Attr == b.Attr
	case pattern.Type:
		return a.Type == b.Type
	case pattern.TypeRange:
		return slices.Equal(a.Types, b.Types)
	case pattern.Value:
		return a.Value == b.Value
	case pattern.ValueRange:
		return slices.Equal(a.Values, b.Values)
	case pattern.Op:
		return a.Op == b.Op
	case pattern.OpRange:
		return slices.Equal(a.Ops, b.Ops)
	case pattern.Region:
		return a.Region == b.Region
	}
	return a.Block == b.Block
}
