package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// addLoops adds the builtins that loops and branches lower to.
func (l library) addLoops() {
	l.query(pattern.Elements, func(c *native.Call) bool {
		elems, ok := elementsOf(c, c.Attr(0))
		return ok && c.ReturnAttr(c.Context().Array(elems...))
	}, anAttr, anAttr)
	l.query(pattern.SameSize, func(c *native.Call) bool {
		m, n := c.Attr(0).Int, c.Attr(1).Int
		return m == n || c.Failf("the sequences of a loop must have one size, but have %d and %d elements", m, n)
	}, nothing, anAttr, anAttr)
	l.query(pattern.Gathered, func(c *native.Call) bool { return returnNested(c, c.Attr(0)) }, anAttr, anAttr)
	l.query(pattern.ResultsOf, func(c *native.Call) bool {
		results := c.Result(0)
		for _, op := range c.Ops(0) {
			results.Values = op.Results().AppendTo(results.Values)
		}
		return fitsInMemory(c, len(results.Values))
	}, aValueRange, anOpRange)
	for _, kind := range []pattern.Kind{aType, aTypeRange, aValue, aValueRange, anOp, anOpRange} {
		l.query(pattern.As, copyArgument, kind, kind)
	}
}

// copyArgument returns its argument, which the call has already converted.
func copyArgument(c *native.Call) bool {
	arg, result := c.Arg(0), c.Result(0)
	switch arg.Kind {
	case aTypeRange:
		result.Types = append(result.Types, arg.Types...)
	case aValueRange:
		result.Values = append(result.Values, arg.Values...)
	case anOpRange:
		result.Ops = append(result.Ops, arg.Ops...)
	default:
		result.Type, result.Value, result.Op = arg.Type, arg.Value, arg.Op
	}
	return true
}
