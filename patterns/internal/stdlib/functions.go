package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
)

// addFunctions adds the natives that put functions into symbol tables.
func (l library) addFunctions() {
	outlines := l.action("outline", outline, anAttr, anOpRange, anAttr)
	outlines.Results = append(outlines.Results, aValueRange)
	outlines.AddsFunctions = true
	l.action("declareFunction", declareFunction, anAttr, anAttr, aType).AddsFunctions = true
	l.condition("isOutlined", func(c *native.Call) bool { return c.Functions().IsOutlined(c.Op(0)) }, anOp)
}

func outline(c *native.Call) bool {
	name, ok := nameOf(c, 1)
	if !ok {
		return false
	}
	name, inputs, err := c.Builder().Outline(c.Ops(0), name)
	c.Result(1).Values = inputs
	return c.Check(err) && c.ReturnAttr(c.Context().SymbolRef(name))
}

func declareFunction(c *native.Call) bool {
	name, ok := nameOf(c, 0)
	if !ok {
		return false
	}
	point, err := c.Builder().Point()
	return c.Check(err) && c.Check(c.Builder().DeclareFunction(point, name, c.Type(1))) && c.ReturnAttr(c.Context().SymbolRef(name))
}
