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
		c.errorf(s.Span, "'return' may only be the last statement of a Constraint or a Rewrite; to choose a result, write 'return a if c else b;'")
		return c.expression(s.Value).term
	case *ast.Broken:
		c.declare(&symbol{name: s.Name, kind: brokenSymbol, faulty: true})
		return nil
	case *ast.For:
		return c.forStatement(s)
	case *ast.If:
		return c.ifStatement(s)
	case *ast.Assign:
		return c.assignment(s)
	}
	if ast.IsCondition(statement) && c.section != rewriting {
		return c.test(statement, "a condition")
	}
	return c.expression(statement).term
}

func (c *checker) changedOp(op ast.Node, statement diag.Span, keyword string) lower.Term {
	if c.section == constraining {
		c.errorf(statement, "a Constraint cannot change the IR, so it cannot use '%s'", keyword)
	} else if c.block != nil {
		c.errorf(statement, "'%s' cannot stand between the braces of a matched region", keyword)
	} else if c.section == matching && c.isNested {
		c.errorf(statement, "'%s' cannot stand in a loop or a branch of the match; put the loop or branch inside 'rewrite ... with { }'", keyword)
	}
	v := c.expression(op)
	if v.kind != pattern.Op && !v.isInvalid() {
		c.errorf(v.span, "'%s' takes an Op, but %s is %s", keyword, v.subject(), v.phrase())
	}
	return v.term
}

func (c *checker) replace(s *ast.Replace) lower.Term {
	op := c.changedOp(s.Op, s.Span, "replace")
	outer := c.section
	c.section = rewriting
	change := c.replaceWith(op, s.With, s.Span)
	c.section = outer
	return change
}

// replaceWithChoice replaces on each side of a branch, so that a new op there can take the old op's result types.
func (c *checker) replaceWithChoice(op lower.Term, with *ast.Conditional, span diag.Span) lower.Term {
	first, again := share(handle(pattern.Op, op, span))
	side := func(e ast.Node) (term lower.Term) {
		c.nested(e.Place(), func() { term = c.replaceWith(again.term, e, span) })
		return term
	}
	branch := &lower.Branch{Span: with.Span, Then: side(with.Then), Condition: c.ifCondition(with.Condition), Else: side(with.Else)}
	return &lower.Change{Span: span, Op: first.term, Body: []lower.Term{branch}}
}

func (c *checker) replaceWith(op lower.Term, with ast.Node, span diag.Span) lower.Term {
	if choice, ok := ast.Ungrouped(with).(*ast.Conditional); ok {
		return c.replaceWithChoice(op, choice, span)
	}
	change := &lower.Change{Span: span, Op: op}
	replacements := []ast.Entry{{Value: with}}
	if list, ok := with.(*ast.Tuple); ok {
		replacements = list.Elements
	}
	if len(replacements) == 0 {
		c.errorf(with.Place(), "expected at least one replacement; use 'erase' to remove an op")
	}
	for _, replacement := range replacements {
		if replacement.Name.Text != "" {
			c.errorf(replacement.Span, "a replacement takes no label")
		}
		v := c.expression(replacement.Value)
		if v.kind == pattern.OpRange || v.kind == pattern.Op && len(replacements) > 1 {
			v = c.convertTo(v, pattern.ValueRange, "a replacement")
		} else if v.kind != pattern.Op && v.kind.Element() != pattern.Value && !v.isInvalid() {
			c.errorf(v.span, "a replacement must be an Op, a Value or a ValueRange, but %s is %s", v.subject(), v.phrase())
		}
		change.With = append(change.With, v.term)
	}
	return change
}
