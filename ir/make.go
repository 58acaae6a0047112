package ir

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// NewInt returns value as an attribute of an integer or index type, wrapped to its width.
func (m *Module) NewInt(t Type, value int64) Attr {
	if !t.inside().IsIntOrIndex() {
		panic("ir: NewInt needs an integer or index type")
	}
	return wrapAttr(m.inside().Int(t.inside(), value))
}

// NewFloat returns value as an attribute of a float type, rounded to nearest.
func (m *Module) NewFloat(t Type, value float64) Attr {
	if t.Kind() != FloatType {
		panic("ir: NewFloat needs a float type")
	}
	return wrapAttr(builtin.Float(t.inside(), value))
}

// NewString returns the string attribute with those bytes.
func (m *Module) NewString(text string) Attr { return wrapAttr(m.inside().String(text)) }

// NewArray returns the array attribute with those elements.
func (m *Module) NewArray(elems ...Attr) Attr {
	return wrapAttr(m.inside().Array(mapped.Slice(elems, Attr.inside)...))
}
