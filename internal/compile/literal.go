package compile

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/vm"
)

// A literalKey holds either the text of a literal or the ID of its value.
type literalKey struct {
	kind pattern.Kind
	text string
	id   uint32
}

// literal returns the constant for a type or attribute. Two spellings of one value share a constant, so that the cases
// of a switch exclude each other.
func (c *compiler) literal(kind pattern.Kind, text string, span diag.Span) uint32 {
	byText := literalKey{kind: kind, text: text}
	if k, ok := c.literals[byText]; ok {
		return k
	}
	if c.scratch == nil {
		c.scratch = store.NewModule(store.NewContext(c.dialects), diag.NewSource("", nil).Span(0, 0))
	}
	literal, table := code.Literal{Text: text, Span: span}, &c.Types
	value, fault := vm.ParseLiteral(c.scratch, kind, literal)
	if fault != nil {
		c.faults = append(c.faults, fault)
	}
	byValue := literalKey{kind: kind, id: value.Type.ID()}
	if kind == pattern.Attr {
		byValue.id, table = value.Attr.ID(), &c.Attrs
	}
	k, ok := c.parsed[byValue]
	if !ok {
		k = uint32(len(*table))
		c.parsed[byValue], *table = k, append(*table, literal)
	}
	c.literals[byText] = k
	return k
}
