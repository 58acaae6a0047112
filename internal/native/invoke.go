package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// NewCall returns a Call for one worker. If explains is set, it keeps the reasons for failures in a match too.
func NewCall(run context.Context, m *store.Module, explains bool) *Call {
	m.FreeUnusedAttrs()
	return &Call{run: run, module: m, explains: explains, parts: parts.NewReader(m.Context), traits: map[string]ods.Trait{}, warned: map[string]bool{}}
}

// Prepare starts a call. The caller then fills in each Arg with its Kind, and calls Invoke. The builder is nil in a match.
func (c *Call) Prepare(n *Native, b *edit.Builder) {
	c.native, c.builder = n, b
	c.reason, c.undecided, c.err = "", false, nil
	if b != nil {
		b.Distrust() // the native may erase anything
		b.SetFunctions(c.functions)
	}
	c.args = slices.Grow(c.args[:0], len(n.Params))[:len(n.Params)]
	c.results = slices.Grow(c.results[:0], len(n.Results))[:len(n.Results)]
	for i, kind := range n.Results {
		r := &c.results[i]
		if r.Shared {
			r.Ops = nil
		}
		*r = Handle{Kind: kind, Types: r.Types[:0], Values: r.Values[:0], Ops: r.Ops[:0]}
	}
}

// Invoke converts the arguments to the declared kinds, runs the native and reports whether it succeeded.
// An error means that the native aborted.
func (c *Call) Invoke() (ok bool, err error) {
	for i := range c.args {
		if !c.checkArg(i) {
			return false, nil
		}
	}
	ok = c.native.Func(c)
	if crashed, isPanic := errors.AsType[Panic](c.err); isPanic {
		return false, fmt.Errorf("%s panicked: %w", c.native.Mention(), crashed)
	}
	if c.err != nil {
		return false, fmt.Errorf("%s failed: %w", c.native.Mention(), c.err)
	}
	for i := 0; ok && i < len(c.results); i++ {
		if !c.results[i].isIn(c.module) {
			return false, fmt.Errorf("%s did not set result %d to a %s of this module", c.native.Mention(), i, c.results[i].Kind)
		}
	}
	return ok, nil
}

// A Panic is what a native of the embedding program aborts with if it panics.
type Panic string

func (p Panic) Error() string { return string(p) }

// Reason returns why the last call failed, if the native said and the reason was kept.
func (c *Call) Reason() string { return c.reason }

// Undecided reports whether the last call failed because it could not read an argument. Its negation does not hold either.
func (c *Call) Undecided() bool { return c.undecided }

// Warn keeps a warning of the last call, which was Undecided, at that place in a pattern which was tried on root.
// It keeps one for each reason.
func (c *Call) Warn(call diag.Span, root store.Op) {
	if c.warned[c.reason] {
		return
	}
	c.warned[c.reason] = true
	c.warnings = append(c.warnings, diag.Warningf(cmp.Or(c.unread, root).Place(), "a pattern does not match, because %s", c.reason).
		Note(call, "%s needs to know", c.native.Mention()))
}

// TakeWarnings returns the warnings, and forgets them.
func (c *Call) TakeWarnings() diag.List {
	warnings := c.warnings
	c.warnings = nil
	clear(c.warned)
	return warnings
}

// AddWarnings appends the warnings whose message is not yet in the list.
func AddWarnings(list, warnings diag.List) diag.List {
	for _, warning := range warnings {
		if !slices.ContainsFunc(list, func(other *diag.Error) bool { return other.Message == warning.Message }) {
			list = append(list, warning)
		}
	}
	return list
}

// checkArg converts argument i to the declared kind, and fails if the native may not be given it.
func (c *Call) checkArg(i int) bool {
	arg, kind := &c.args[i], c.native.Params[i]
	if arg.Kind != kind && !arg.convert(kind) {
		return c.Failf("argument %d must be one %s, but is a range of %d", i+1, kind, arg.Len())
	}
	if kind == pattern.Attr && arg.Attr == nil && !c.native.TakesAbsent {
		return c.Failf("it was given an absent attribute")
	}
	if unknown := c.module.Unknown; kind == pattern.Type && arg.Type == unknown || kind == pattern.TypeRange && slices.Contains(arg.Types, unknown) {
		return c.TypeUnknown()
	}
	return c.builder == nil || c.Check(arg.check(c.builder, c.native.TakesPlaceholders))
}
