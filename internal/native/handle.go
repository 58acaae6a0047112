package native

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Handle is an argument or a result. Only the field that Kind names is in use.
// A native must not change or keep the slices of its arguments; those of its results are copied when it returns.
type Handle struct {
	Kind   pattern.Kind
	Attr   *store.Attr // nil if absent
	Type   *store.Type
	Types  []*store.Type
	Value  store.Value
	Values []store.Value
	Op     store.Op
	Ops    []store.Op
	Region store.Region
	Block  store.Block
	// Shared is set in a result whose Ops never change, so that the caller need not copy them.
	Shared bool

	// These hold an element that is passed where its range is declared.
	oneType  [1]*store.Type
	oneValue [1]store.Value
	oneOp    [1]store.Op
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
	h.Kind = to
	switch to {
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
		return h.Shared || !slices.ContainsFunc(h.Ops, func(op store.Op) bool { return op.Module() != m })
	case pattern.Region:
		return h.Region.Module() == m
	}
	return h.Block.Module() == m
}

// Check returns an error if the handle names something that has been erased, or is a placeholder.
func (h *Handle) Check(b *edit.Builder) error { return h.check(b, false) }

// check returns an error if the handle names something that has been erased.
func (h *Handle) check(b *edit.Builder, takesPlaceholders bool) error {
	checkValue := func(v store.Value) error {
		if takesPlaceholders && v.IsPlaceholder() {
			return edit.CheckOp(b.OpNamedBy(v))
		}
		return b.CheckValue(v)
	}
	switch h.Kind {
	case pattern.Value:
		return checkValue(h.Value)
	case pattern.ValueRange:
		return edit.CheckEach(h.Values, checkValue)
	case pattern.Op:
		return edit.CheckOp(h.Op)
	case pattern.OpRange:
		return edit.CheckEach(h.Ops, edit.CheckOp)
	case pattern.Region:
		return edit.CheckRegion(h.Region)
	case pattern.Block:
		return edit.CheckBlock(h.Block)
	}
	return nil
}
