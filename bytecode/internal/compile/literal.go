package compile

import (
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

type literalKey struct {
	kind pattern.Kind
	text string
}

// literal returns the constant for a type or attribute. Two spellings of one value share a constant, so that the cases
// of a switch exclude each other.
func (c *compiler) literal(kind pattern.Kind, text string, span diag.Span) uint32 {
	byText := literalKey{kind: kind, text: text}
	if k, ok := c.literals[byText]; ok {
		return k
	}
	if c.scratch == nil {
		c.scratch = literal.Scratch(c.Dialects)
	}
	value, fault := literal.Parse(c.scratch, kind, text, span)
	if fault != nil {
		c.faults = append(c.faults, fault)
	}
	table := &c.Types
	if kind == pattern.Attr {
		table = &c.Attrs
	}
	k, ok := c.parsed[value]
	if !ok {
		k = uint32(len(*table))
		c.parsed[value], *table = k, append(*table, code.Literal{Text: text, Span: span})
	}
	c.literals[byText] = k
	return k
}
