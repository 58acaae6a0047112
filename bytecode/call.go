package bytecode

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// A Call gives a native its arguments and takes its results. It is good only until the native returns.
// Arguments and results count from 0, and asking for one of another kind than the prototype declares panics.
type Call native.Call

func (c *Call) inside() *native.Call { return (*native.Call)(c) }

func ofKind(h *native.Handle, kind pattern.Kind) *native.Handle {
	if h.Kind != kind {
		panic("the prototype declares " + h.Kind.String() + " where the native expects " + kind.String())
	}
	return h
}

func (c *Call) arg(i int, kind pattern.Kind) *native.Handle { return ofKind(c.inside().Arg(i), kind) }

func (c *Call) result(i int, kind pattern.Kind) *native.Handle {
	return ofKind(c.inside().Result(i), kind)
}

func storeType(t ir.Type) *store.Type   { return store.TypeHandle(t).Type() }
func storeAttr(a ir.Attr) *store.Attr   { return store.AttrHandle(a).Attr() }
func storeValue(v ir.Value) store.Value { return store.Value(v) }
func storeOp(op ir.Op) store.Op         { return store.Op(op) }

// Module returns the module that is being matched or rewritten. A native changes it only through the Call.
func (c *Call) Module() *ir.Module { return (*ir.Module)(c.inside().Module().Handle()) }

// Builder returns the means to edit the IR. It is nil in a match, where nothing may change.
func (c *Call) Builder() *ir.Builder { return (*ir.Builder)(c.inside().Builder()) }

// Attr returns argument i.
func (c *Call) Attr(i int) ir.Attr { return ir.Attr(c.arg(i, pattern.Attr).Attr.Handle()) }

// Type returns argument i.
func (c *Call) Type(i int) ir.Type { return ir.Type(c.arg(i, pattern.Type).Type.Handle()) }

// Types returns argument i, a TypeRange.
func (c *Call) Types(i int) []ir.Type {
	return mapped.Slice(c.arg(i, pattern.TypeRange).Types, func(t *store.Type) ir.Type { return ir.Type(t.Handle()) })
}

// Value returns argument i.
func (c *Call) Value(i int) ir.Value { return ir.Value(c.arg(i, pattern.Value).Value) }

// Values returns argument i, a ValueRange.
func (c *Call) Values(i int) []ir.Value {
	return mapped.Slice(c.arg(i, pattern.ValueRange).Values, func(v store.Value) ir.Value { return ir.Value(v) })
}

// Op returns argument i.
func (c *Call) Op(i int) ir.Op { return ir.Op(c.arg(i, pattern.Op).Op) }

// Ops returns argument i, an OpRange.
func (c *Call) Ops(i int) []ir.Op {
	return mapped.Slice(c.arg(i, pattern.OpRange).Ops, func(op store.Op) ir.Op { return ir.Op(op) })
}

// Region returns argument i.
func (c *Call) Region(i int) ir.Region { return ir.Region(c.arg(i, pattern.Region).Region) }

// Block returns argument i.
func (c *Call) Block(i int) ir.Block { return ir.Block(c.arg(i, pattern.Block).Block) }

// SetAttr sets result i. The zero Attr is the absent attribute.
func (c *Call) SetAttr(i int, a ir.Attr) { c.result(i, pattern.Attr).Attr = storeAttr(a) }

// SetType sets result i.
func (c *Call) SetType(i int, t ir.Type) { c.result(i, pattern.Type).Type = storeType(t) }

// SetTypes sets result i, a TypeRange.
func (c *Call) SetTypes(i int, types []ir.Type) {
	c.result(i, pattern.TypeRange).Types = mapped.Slice(types, storeType)
}

// SetValue sets result i.
func (c *Call) SetValue(i int, v ir.Value) { c.result(i, pattern.Value).Value = store.Value(v) }

// SetValues sets result i, a ValueRange.
func (c *Call) SetValues(i int, values []ir.Value) {
	c.result(i, pattern.ValueRange).Values = mapped.Slice(values, storeValue)
}

// SetOp sets result i.
func (c *Call) SetOp(i int, op ir.Op) { c.result(i, pattern.Op).Op = store.Op(op) }

// SetOps sets result i, an OpRange.
func (c *Call) SetOps(i int, ops []ir.Op) {
	c.result(i, pattern.OpRange).Ops = mapped.Slice(ops, storeOp)
}

// SetRegion sets result i.
func (c *Call) SetRegion(i int, r ir.Region) { c.result(i, pattern.Region).Region = store.Region(r) }

// SetBlock sets result i.
func (c *Call) SetBlock(i int, b ir.Block) { c.result(i, pattern.Block).Block = store.Block(b) }
