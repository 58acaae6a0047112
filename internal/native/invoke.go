package native

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// NewCall returns a Call for one worker. If explains is set, it keeps the reasons for failures in a match too.
func NewCall(m *store.Module, explains bool) *Call { return &Call{module: m, explains: explains} }

// Prepare starts a call. The caller then fills in each Arg with its Kind, and calls Invoke. The builder is nil in a match.
func (c *Call) Prepare(n *Native, b *Builder) {
	c.native, c.builder, c.reason, c.err = n, b, "", nil
	if b != nil {
		b.intact = false // the native may erase anything
	}
	c.args = slices.Grow(c.args[:0], len(n.Params))[:len(n.Params)]
	c.results = slices.Grow(c.results[:0], len(n.Results))[:len(n.Results)]
	for i, kind := range n.Results {
		r := &c.results[i]
		*r = Handle{Kind: kind, Types: r.Types[:0], Values: r.Values[:0], Ops: r.Ops[:0]}
	}
}

// Invoke converts the arguments to the declared kinds, runs the native and reports whether it succeeded.
// An error means that the native aborted or panicked.
func (c *Call) Invoke() (ok bool, err error) {
	for i := range c.args {
		if !c.admit(i) {
			return false, nil
		}
	}
	defer func() {
		if r := recover(); r != nil {
			ok, err = false, fmt.Errorf("%s panicked: %v", c.native.Mention(), r)
		}
	}()
	if ok = c.native.Func(c); c.err != nil {
		return false, fmt.Errorf("%s failed: %w", c.native.Mention(), c.err)
	}
	for i := 0; ok && i < len(c.results); i++ {
		if !c.results[i].isIn(c.module) {
			return false, fmt.Errorf("%s did not set result %d to a %s of this module", c.native.Mention(), i, c.results[i].Kind)
		}
	}
	return ok, nil
}

// isIn reports whether the handle has been set to something of the module.
func (h *Handle) isIn(m *store.Module) bool {
	isForeign := func(t *store.Type) bool { return t == nil || t.Context() != m.Context }
	switch h.Kind {
	case pattern.Attr:
		return h.Attr == nil || h.Attr.Context() == m.Context
	case pattern.Type:
		return !isForeign(h.Type)
	case pattern.TypeRange:
		return !slices.ContainsFunc(h.Types, isForeign)
	case pattern.Value:
		return h.Value.Module() == m
	case pattern.ValueRange:
		return !slices.ContainsFunc(h.Values, func(v store.Value) bool { return v.Module() != m })
	case pattern.Op:
		return h.Op.Module() == m
	case pattern.OpRange:
		return !slices.ContainsFunc(h.Ops, func(op store.Op) bool { return op.Module() != m })
	case pattern.Region:
		return h.Region.Module() == m
	}
	return h.Block.Module() == m
}

// Reason returns why the last call failed, if the native said and the reason was kept.
func (c *Call) Reason() string { return c.reason }

func (c *Call) admit(i int) bool {
	arg, kind := &c.args[i], c.native.Params[i]
	if arg.Kind != kind && !arg.convert(kind) {
		return c.Failf("argument %d must be one %s, but is a range of %d", i+1, kind, arg.Len())
	}
	if kind == pattern.Attr && arg.Attr == nil && !c.native.TakesAbsent {
		return c.Failf("it was given an absent attribute")
	}
	return c.builder == nil || c.Check(c.builder.checkHandle(arg, c.native.TakesPlaceholders))
}

// Len returns the number of elements of a range, and 1 for any other kind.
func (h *Handle) Len() int {
	switch h.Kind {
	case pattern.TypeRange:
		return len(h.Types)
	case pattern.ValueRange:
		return len(h.Values)
	case pattern.OpRange:
		return len(h.Ops)
	}
	return 1
}

// convert turns an element into a range of one, or back.
func (h *Handle) convert(to pattern.Kind) bool {
	if h.Len() != 1 {
		return false
	}
	switch h.Kind = to; to {
	case pattern.Type:
		h.Type = h.Types[0]
	case pattern.Value:
		h.Value = h.Values[0]
	case pattern.Op:
		h.Op = h.Ops[0]
	case pattern.TypeRange:
		h.Types = h.oneType[:]
		h.Types[0] = h.Type
	case pattern.ValueRange:
		h.Values = h.oneValue[:]
		h.Values[0] = h.Value
	case pattern.OpRange:
		h.Ops = h.oneOp[:]
		h.Ops[0] = h.Op
	}
	return true
}

func (b *Builder) checkHandle(h *Handle, takesPlaceholders bool) error {
	checkValue := func(v store.Value) error {
		if takesPlaceholders && v.IsPlaceholder() {
			return CheckOp(b.OpNamedBy(v))
		}
		return b.CheckValue(v)
	}
	switch h.Kind {
	case pattern.Value:
		return checkValue(h.Value)
	case pattern.ValueRange:
		return firstError(h.Values, checkValue)
	case pattern.Op:
		return CheckOp(h.Op)
	case pattern.OpRange:
		return firstError(h.Ops, CheckOp)
	case pattern.Region:
		if parent := h.Region.Parent(); parent.Exists() && parent.Erased() {
			return fmt.Errorf("the region belongs to '%s', which has been erased", parent.Name().Text)
		}
	case pattern.Block:
		if isErased(h.Block) {
			return errors.New("the block has been erased")
		}
	}
	return nil
}

func firstError[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}
