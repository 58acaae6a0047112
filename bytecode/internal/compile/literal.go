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
	value, fault := c.parse(kind, text, span)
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

func (c *compiler) parse(kind pattern.Kind, text string, span diag.Span) (literal.Value, *diag.Error) {
	if c.scratch == nil {
		c.scratch = literal.Scratch(c.dialects)
	}
	return literal.Parse(c.scratch, kind, text, span)
}

// checkLiterals reports each literal argument that the native of a call could never take.
func (c *compiler) checkLiterals(p *pattern.Pattern, call *pattern.Node) {
	bound := c.Bindings[call.Native]
	if bound == nil {
		return
	}
	for i, check := range bound.Checks {
		arg := call.Args[i]
		if check == nil || !arg.IsLiteral {
			continue
		}
		value, invalid := c.parse(pattern.Attr, arg.Literals[0], arg.Span)
		if invalid != nil {
			continue // it is reported when it is lowered
		}
		if err := check(value.Attr); err != nil {
			c.report(fault{span: arg.Span}, diag.Errorf(arg.Span, "in %s, %s can never succeed: %v", p, bound.Mention(), err))
		}
	}
}
