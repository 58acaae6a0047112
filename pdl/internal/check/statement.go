package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

func (c *checker) statements(list []ast.Node) []lower.Term { return mapped.Slice(list, c.statement) }

func (c *checker) statement(statement ast.Node) lower.Term {
	switch s := statement.(type) {
	case *ast.Let:
		return lower.Define{Variable: c.let(s).variable}
	case *ast.Erase:
		return &lower.Change{Span: s.Span, Op: c.changedOp(s.Op, s.Span, "erase"), Erases: true}
	case *ast.Replace:
		return c.replace(s)
	case *ast.Rewrite:
		change := &lower.Change{Span: s.Span, Op: c.changedOp(s.Op, s.Span, "rewrite")}
		outer, scope := c.section, len(c.locals)
		c.section = rewriting
		change.Body = c.statements(s.Body.Statements)
		c.closeScope(scope, s.Span.End)
		c.section = outer
		return change
	case *ast.Return:
		c.errorf(s.Span, "'return' may only be the last statement of a Constraint or a Rewrite")
		return c.expression(s.Value).term
	case *ast.Broken:
		c.declare(&symbol{name: s.Name, kind: brokenSymbol, faulty: true})
		return nil
	case *ast.Binary:
		if ast.IsCondition(s) && c.section != rewriting {
			return c.condition(s)
		}
	}
	return c.expression(statement).term
}

func (c *checker) changedOp(op ast.Node, statement diag.Span, keyword string) lower.Term {
	if c.section == constraining {
		c.errorf(statement, "a Constraint cannot change the IR, so it cannot use '%s'", keyword)
	} else if c.block != nil {
		c.errorf(statement, "'%s' cannot stand between the braces of a matched region", keyword)
	}
	v := c.expression(op)
	if v.kind != pattern.Op && !v.isInvalid() {
		c.errorf(v.span, "'%s' takes an Op, but %s is %s", keyword, v.subject(), v.phrase())
	}
	return v.term
}

func (c *checker) replace(s *ast.Replace) lower.Term {
	change := &lower.Change{Span: s.Span, Op: c.changedOp(s.Op, s.Span, "replace")}
	outer := c.section
	c.section = rewriting
	replacements := []ast.Entry{{Value: s.With}}
	if list, ok := s.With.(*ast.Tuple); ok {
		if replacements = list.Elements; len(replacements) == 0 {
			c.errorf(list.Span, "expected at least one replacement; use 'erase' to remove an op")
		}
	}
	for _, replacement := range replacements {
		if replacement.Name.Text != "" {
			c.errorf(replacement.Span, "a replacement takes no label")
		}
		v := c.expression(replacement.Value)
		if v.kind == pattern.Op && len(replacements) > 1 {
			v = c.convertTo(v, pattern.ValueRange, "a replacement")
		} else if v.kind != pattern.Op && v.kind.Element() != pattern.Value && !v.isInvalid() {
			c.errorf(v.span, "a replacement must be an Op, a Value or a ValueRange, but %s is %s", v.subject(), v.phrase())
		}
		change.With = append(change.With, v.term)
	}
	c.section = outer
	return change
}
