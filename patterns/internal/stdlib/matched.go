package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// addMatched adds the builtins that a rewrite applies to the ops that it is given.
func (l library) addMatched() {
	l.add(native.Anywhere, pattern.RequireName, func(c *native.Call) bool {
		return c.Op(0).IsNamed(c.Attr(1).Text) || c.Failf("expected the op %s, but found '%s'", c.Attr(1), c.Op(0).Name().Text)
	}, nothing, anOp, anAttr)
	l.action(pattern.InTextOrder, func(c *native.Call) bool {
		sorted := c.Result(0)
		sorted.Ops = edit.InTextOrder(append(sorted.Ops, c.Ops(0)...))
		return true
	}, anOpRange, anOpRange)
}
