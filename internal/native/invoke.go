package native

import (
	"cmp"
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
func NewCall(m *store.Module, explains bool) *Call {
	return &Call{module: m, explains: explains, parts: parts.NewReader(m), traits: map[string]ods.Trait{}}
}

// Prepare starts a call. The caller then fills in each Arg with its Kind, and calls Invoke. The builder is nil in a match.
func (c *Call) Prepare(n *Native, b *edit.Builder) {
	c.native, c.builder = n, b
	c.reason, c.undecided, c.err = "", false, nil
	if b != nil {
		b.Distrust() // the native may erase anything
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
// An error means that the native aborted or panicked.
func (c *Call) Invoke() (ok bool, err error) {
	for i := range c.args {
		if !c.checkArg(i) {
			return false, nil
		}
	}
	defer func() {
		if r := recover(); r != nil {
			ok, err = false, fmt.Errorf("%s panicked: %v", c.native.Mention(), r)
		}
	}()
	ok = c.native.Func(c)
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

// Reason returns why the last call failed, if the native said and the reason was kept.
func (c *Call) Reason() string { return c.reason }

// Undecided reports whether the last call failed because it could not read an argument. Its negation does not hold either.
func (c *Call) Undecided() bool { return c.undecided }

// Warning returns what to tell the user of a call that was Undecided, at that place in a pattern which was tried on root.
func (c *Call) Warning(call diag.Span, root store.Op) *diag.Error {
	return diag.Warningf(cmp.Or(c.unread, root).Place(), "a pattern does not match, because %s", c.reason).
		Note(call, "%s needs to know", c.native.Mention())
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
	return c.builder == nil || c.Check(arg.check(c.builder, c.native.TakesPlaceholders))
}
