package parse

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// operation reads an op expression from its '<'.
func (p *parser) operation(start int) ast.Node {
	op := &ast.Operation{Names: p.opNames()}
	if p.token.is("(") {
		op.HasOperands = true
		op.Operands = p.expressions(")", "the operands")
	}
	if p.token.is("{") && (!p.inHeader || !opensBlock(p.tokens)) {
		op.Attrs = commaList(p, "}", "the attributes", false, (*parser).entry)
	}
	if p.accept("->") {
		op.HasResults = true
		if !p.token.is("(") {
			p.fail("'(' before the result types")
		}
		op.Results = p.expressions(")", "the result types")
	}
	if p.token.is("(") {
		op.Regions = commaList(p, ")", "the regions", false, (*parser).region)
	}
	op.At = p.since(start)
	return op
}

func (p *parser) opNames() (names []ast.Name) {
	p.advance()
	if p.accept(">") {
		return nil
	}
	for more := true; more; more = p.accept("|") {
		names = append(names, p.opName())
	}
	p.expect(">", "after the op name")
	return names
}

func (p *parser) opName() ast.Name {
	start := p.token.start
	if !p.atNamePart() {
		p.fail("an op name, such as arith.addi")
	}
	words := append(make([]string, 0, 4), p.advance().text)
	length := len(words[0])
	p.expect(".", "after the dialect in an op name")
	for more := true; more; more = p.accept(".") {
		if !p.atNamePart() {
			p.fail("the rest of the op name after '.'")
		}
		length += 1 + len(p.token.text)
		words = append(words, p.advance().text)
	}
	span := p.since(start).Span
	if len(span.Text()) == length {
		return ast.Name{Text: span.Text(), Span: span}
	}
	return ast.Name{Text: strings.Join(words, "."), Span: span}
}

func (p *parser) region() ast.Node {
	if !p.token.is("{") {
		if p.token.is(")") {
			p.fail("a region, such as '{}'")
		}
		return p.expression()
	}
	open, region := p.advance(), &ast.Region{}
	if p.accept("^") {
		region.HasHeader = true
		if p.token.kind == name {
			region.Label = p.name(p.advance())
		}
		if p.token.is("(") {
			region.HasArgs = true
			region.Args = commaList(p, ")", "the block's arguments", true, (*parser).variable)
		}
		p.expect(":", "after the block's header")
	}
	region.Statements = p.statements(open.start)
	region.At = p.since(open.start)
	return region
}

func (p *parser) constraints() []ast.Constraint {
	if p.token.is("[") {
		return commaList(p, "]", "the constraints", false, (*parser).constraint)
	}
	return []ast.Constraint{p.constraint()}
}

func (p *parser) constraint() (c ast.Constraint) {
	t := p.token
	switch {
	case t.is("Constraint"):
		return ast.Constraint{Name: p.name(t), Inline: p.inlineFunction()}
	case t.is("Attr"), t.is("Value"), t.is("ValueRange"):
		p.advance()
		if p.accept("<") {
			c.Type = p.binary(defaulting)
			p.expect(">", "after the type")
		}
	case t.is("Op"):
		p.advance()
		if p.token.is("<") {
			c.OpNames = p.opNames()
		}
	case t.is("Type"), t.is("TypeRange"), t.kind == name:
		p.advance()
	default:
		p.fail("a constraint, such as Value or Attr")
	}
	c.Name = p.name(t)
	return c
}
