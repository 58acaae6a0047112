package render

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Few ops bring an alias that no op above them has. This file tells which cannot, and so spares them the dry run.

// addsNothing reports whether a dry run of the op would leave the aliases as they are.
func (c *collector) addsNothing(op store.Op) bool {
	if op.NumRegions() > 0 || c.m.NoShortcuts || !c.isSettledAttr(c.genericAttrs(op)) || !c.isSettledAttr(op.Props()) {
		return false
	}
	for i := range op.NumOperands() {
		if !c.isSettledType(op.Operand(i).Type()) {
			return false
		}
	}
	for i := range op.NumResults() {
		if !c.isSettledType(op.Result(i).Type()) {
			return false
		}
	}
	return true
}

// isSettledType reports whether each part of t that may get an alias has been visited, and not only for a location.
func (c *collector) isSettledType(t *store.Type) bool {
	if t == nil || *c.settledTypes.At(t.ID()) {
		return true
	}
	settled := isRequired(*c.types.At(t.ID())) ||
		c.stems.ofType(t) == "" && c.pins[subject{typ: t}] == nil && t.Kind != store.OpaqueType && !t.Identified &&
			c.isSettledType(t.Elem) && c.areSettledTypes(t.Inputs...) && c.areSettledTypes(t.Results...) &&
			c.areSettledAttrs(t.Encoding, t.Layout, t.MemorySpace) && c.areSettledAttrs(t.Params...)
	*c.settledTypes.At(t.ID()) = settled
	return settled
}

func (c *collector) isSettledAttr(a *store.Attr) bool {
	if a == nil || *c.settledAttrs.At(a.ID()) {
		return true
	}
	settled := isRequired(*c.attrs.At(a.ID())) ||
		c.stems.ofAttr(a) == "" && c.pins[subject{attr: a}] == nil && a.Kind != store.OpaqueAttr &&
			c.areSettledTypes(a.Type, a.Value) && c.areSettledAttrs(a.Elems...) &&
			!slices.ContainsFunc(a.Entries, func(e store.NamedAttr) bool { return !c.isSettledAttr(e.Value) })
	*c.settledAttrs.At(a.ID()) = settled
	return settled
}

func isRequired(a *alias) bool { return a != nil && !a.deferred }

func (c *collector) areSettledTypes(types ...*store.Type) bool {
	return !slices.ContainsFunc(types, func(t *store.Type) bool { return !c.isSettledType(t) })
}

func (c *collector) areSettledAttrs(attrs ...*store.Attr) bool {
	return !slices.ContainsFunc(attrs, func(a *store.Attr) bool { return !c.isSettledAttr(a) })
}
