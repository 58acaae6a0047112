// Package plain matches one variant by walking its graph, slowly and with no shared state. It says why a match fails,
// and it is the reference that the bytecode is tested against.
package plain

import (
	"cmp"
	"context"
	"errors"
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

	choices   choices
	work      int // see compiled.MaxWork
	undecided int // how many natives could not read an argument
}

// Match returns nil if the variant, which is one of the program's, matches op. Otherwise it returns the first condition
// that failed; in a search among users, that is for the user that came closest.
func Match(p *compiled.Program, v *pattern.Variant, op store.Op) (*Failure, error) {
	m := newMatcher(p, v, op)
	if m.matchRoot(op) {
		return nil, nil
	}
	return m.closest, m.err
}

// Bindings returns the text of each variable of a variant that matches op.
func Bindings(p *compiled.Program, v *pattern.Variant, op store.Op) (map[string]string, error) {
	texts := map[string]string{}
	if len(v.Variables) == 0 {
		return texts, nil
	}
	m := newMatcher(p, v, op)
	if !m.matchRoot(op) {
		return nil, cmp.Or(m.err, errors.New("the op has changed since it was found"))
	}
	for _, variable := range v.Variables {
		text := spell(m.value(variable.Node))
		if earlier, isTuple := texts[variable.Name]; isTuple {
			text = earlier + ", " + text
		}
		texts[variable.Name] = text
	}
	return texts, nil
}

func newMatcher(p *compiled.Program, v *pattern.Variant, op store.Op) *matcher {
	m := op.Module()
	return &matcher{program: p, variant: v, module: m, call: native.NewCall(context.Background(), m, true), values: make([]*handle, v.Len())}
}

func (m *matcher) matchRoot(op store.Op) bool {
	root := m.variant.Root
	return m.tryAll(root, func() bool {
		clear(m.values)
		return m.bind(root, opHandle(op), root.Span) && m.solve(m.variant.Match)
	})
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

// solve binds the nodes of a match that are still unbound.
func (m *matcher) solve(match []*pattern.Node) bool {
	canBindInIR := func(n *pattern.Node) bool { return m.canBind(n) && n.Args[0].Kind.IsInIR() }
	for holds := true; holds && m.err == nil; {
		if n := m.find(match, m.isReady); n != nil {
			holds = m.evaluate(n)
		} else if n := m.find(match, canBindInIR); n != nil {
			holds = m.bindEqual(n)
		} else if n := m.furtherRoot(match); n != nil {
			holds = m.search(n)
		} else if n := m.find(match, m.canBind); n != nil {
			holds = m.bindEqual(n)
		} else {
			return true
		}
	}
	return false
}

func (m *matcher) find(match []*pattern.Node, test func(*pattern.Node) bool) *pattern.Node {
	for _, n := range match {
		if m.values[n.ID] == nil && test(n) {
			return n
		}
	}
	return nil
}

func (m *matcher) isReady(n *pattern.Node) bool {
	if n.IsComputed() {
		return !slices.ContainsFunc(n.Args, func(arg *pattern.Node) bool { return !m.isBound(arg) })
	}
	return (n.Form == pattern.FormResult || n.Form == pattern.FormResults) && m.isBound(n.Parent)
}

func (m *matcher) evaluate(n *pattern.Node) bool {
	m.values[n.ID] = &handle{Kind: n.Kind}
	switch n.Form {
	case pattern.FormCall:
		return m.callNative(n)
	case pattern.FormLoop:
		return m.loop(n)
	case pattern.FormBranch, pattern.FormChoice:
		return m.fork(n)
	case pattern.FormRange:
		for _, part := range n.Args {
			extend(m.values[n.ID], m.value(part))
		}
		return true
	case pattern.FormReturn:
		return true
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
func (m *matcher) furtherRoot(match []*pattern.Node) *pattern.Node {
	for _, n := range slices.Backward(match) {
		if n.Form == pattern.FormOperation && !m.isBound(n) && slices.ContainsFunc(n.Args, m.isBound) {
			return n
		}
	}
	return nil
}

func (m *matcher) search(n *pattern.Node) bool {
	shared := m.value(n.Args[slices.IndexFunc(n.Args, m.isBound)])
	user, ok := m.choices.nextUser(firstValue(shared), n.OpName)
	if !ok {
		return m.fail(n.Span, describeWanted(n)+" among the users of "+describe(shared), describeUsers(firstValue(shared)))
	}
	return m.bind(n, opHandle(user), n.Span)
}

func (m *matcher) callNative(n *pattern.Node) bool {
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
	case m.call.Undecided():
		m.undecided++
		return m.failCall(n, args, m.call.Reason())
	case holds == n.Negated:
		return m.failCall(n, args, m.call.Reason())
	}
	m.progress++
	for _, result := range n.Results {
		kept := *m.call.Result(result.Index)
		kept.Types, kept.Values, kept.Ops = slices.Clone(kept.Types), slices.Clone(kept.Values), slices.Clone(kept.Ops)
		if !m.setResult(result, &kept) {
			return false
		}
	}
	return true
}

// setResult fails if an op has already given the result another value.
func (m *matcher) setResult(result *pattern.Node, h *handle) bool {
	if given := m.values[result.ID]; given != nil && !same(given, h) {
		return m.fail(result.Span, describe(h), describe(given))
	}
	m.values[result.ID] = h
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
