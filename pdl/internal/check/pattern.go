package check

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

func (c *checker) pattern(d *ast.Pattern, isConservative bool) {
	p := &pattern.Pattern{Name: d.Name.Text, Span: d.Span, Stage: len(c.file.Steps)}
	c.metadata(p, d.Meta)
	c.section = matching
	body := c.patternBody(p, d)
	c.closeScope(0, d.Span.End)
	c.section = topLevel
	c.declare(&symbol{name: d.Name, kind: PatternSymbol})
	if c.faulty {
		return
	}
	c.report(c.lowerer.Lower(p, body, c.file.Dialects.Defs())...)
	if !c.faulty {
		if isConservative {
			p.MakeConservative()
		}
		c.file.Patterns = append(c.file.Patterns, p)
	}
}

func (c *checker) patternBody(p *pattern.Pattern, d *ast.Pattern) []lower.Term {
	body := make([]lower.Term, 0, len(d.Body.Statements))
	for i, statement := range d.Body.Statements {
		if i == len(d.Body.Statements)-1 && c.namesOp(statement) {
			p.IsQuery = true
			return append(body, &lower.Change{Span: statement.Place(), Op: c.expression(statement).term})
		}
		body = append(body, c.statement(statement))
		switch statement.(type) {
		case *ast.Erase, *ast.Replace, *ast.Rewrite:
			if rest := d.Body.Statements[i+1:]; len(rest) > 0 {
				c.errorf(rest[0].Place(), "nothing may follow a pattern's erase, replace or rewrite; put several changes inside 'rewrite ... with { }'")
				c.statements(rest)
			}
			return body
		}
	}
	if !c.faulty {
		c.errorf(d.Span, "a pattern must end with erase, replace or rewrite, or with an op if it only searches")
	}
	return body
}

// namesOp reports whether a statement is an op expression, or a variable that holds an op.
func (c *checker) namesOp(statement ast.Node) bool {
	switch e := statement.(type) {
	case *ast.Operation:
		return true
	case *ast.Ref:
		s := c.lookup(e.Name)
		return s != nil && s.kind == VariableSymbol && s.typ.kind == pattern.Op
	}
	return false
}

func (c *checker) metadata(p *pattern.Pattern, entries []ast.Meta) {
	hasBenefit := false
	for _, meta := range entries {
		switch name := meta.Name.Text; {
		case name == "benefit" && hasBenefit, name == "recursion" && p.Recursion:
			c.errorf(meta.Name.Span, "'%s' is given twice", name)
		case name == "benefit" && meta.Value.Text != "":
			benefit, err := strconv.Atoi(meta.Value.Text)
			if err != nil || benefit > pattern.MaxBenefit {
				c.errorf(meta.Value.Span, "expected a benefit from 0 to %d, but found %s", pattern.MaxBenefit, meta.Value.Text)
			}
			p.Benefit, hasBenefit = benefit, true
		case name == "recursion" && meta.Value.Text == "":
			p.Recursion = true
		default:
			c.errorf(meta.Name.Span, "expected 'benefit(N)' or 'recursion' after 'with', but found '%s'", name)
		}
	}
}
