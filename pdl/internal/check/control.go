package check

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// nested checks code in a loop or a branch, whose names end with span.
func (c *checker) nested(span diag.Span, check func()) {
	outer, scope := c.context, len(c.locals)
	c.isNested, c.inChoice = true, false
	check()
	c.closeScope(scope, span.End)
	c.context = outer
}

// nestedBlock takes a nil block for an empty one.
func (c *checker) nestedBlock(b *ast.Block) lower.Term {
	var statements []lower.Term
	if b != nil {
		c.nested(b.Span, func() { statements = c.statements(b.Statements) })
	}
	return noValue(statements...)
}

func (c *checker) nestedExpression(e ast.Node) (v value) {
	c.nested(e.Place(), func() { v = c.ungroup(c.expression(e)) })
	return v
}

// ifCondition checks what follows an "if", which matches even in a rewrite.
func (c *checker) ifCondition(e ast.Node) (term lower.Term) {
	c.nested(e.Place(), func() {
		c.section, c.block, c.afterIf = constraining, nil, true
		term = c.test(e, "what follows 'if'")
	})
	return term
}

func (c *checker) ifStatement(s *ast.If) lower.Term {
	return &lower.Branch{Span: s.Span, Condition: c.ifCondition(s.Condition), Then: c.nestedBlock(s.Then), Else: c.nestedBlock(s.Else)}
}

func (c *checker) conditional(e *ast.Conditional) value {
	then := c.nestedExpression(e.Then)
	branch := &lower.Branch{Span: e.Span, Condition: c.ifCondition(e.Condition)}
	otherwise := c.nestedExpression(e.Else)
	sides, ok := c.toOneType([]value{then, otherwise})
	if !ok {
		c.errorf(e.Span, "both sides of this choice must be of one kind, but one is %s and the other %s", then.phrase(), otherwise.phrase())
		return value{}
	}
	branch.Then, branch.Else, branch.Kinds = sides[0].term, sides[1].term, sides[0].kinds()
	v := value{valueType: sides[0].valueType, term: branch, span: e.Span}
	if then.number == otherwise.number {
		v.number = then.number
	}
	return v
}

// toOneType converts the values to the type of one of them, if all can have it. It never narrows a range to one element.
func (c *checker) toOneType(values []value) ([]value, bool) {
	if slices.ContainsFunc(values, value.isInvalid) {
		return make([]value, len(values)), true
	}
	hasRange := slices.ContainsFunc(values, func(v value) bool { return v.kind.IsRange() })
	for _, model := range values {
		for _, t := range [...]valueType{model.valueType, {kind: model.kind, fields: model.fields}} {
			if t.kind == functionKind || hasRange && !t.kind.IsRange() {
				continue
			}
			if converted, ok := c.convertAll(values, t); ok {
				return converted, true
			}
		}
	}
	return nil, false
}

func (c *checker) convertAll(values []value, t valueType) (all []value, ok bool) {
	for _, v := range values {
		converted, obstacle := c.tryConvert(v, t)
		if obstacle != nil {
			return nil, false
		}
		all = append(all, converted)
	}
	return all, true
}

// loop declares the variables while checkBody runs.
func (c *checker) loop(header ast.Loop, span diag.Span, checkBody func(*lower.Loop)) *lower.Loop {
	loop := &lower.Loop{Span: span}
	variables := make([]*symbol, len(header))
	for i, written := range header {
		sequence := c.sequence(written.Sequence)
		s := c.newVariable(written.Name, written.Name.Span)
		s.typ.kind, s.variable.Kind = sequence.kind.Element(), sequence.kind.Element()
		variables[i] = s
		loop.Variables = append(loop.Variables, lower.LoopVariable{
			Variable: s.variable, Sequence: sequence.term, SequenceKind: sequence.kind, SequenceSpan: written.Sequence.Place(),
		})
	}
	c.nested(span, func() {
		for _, s := range variables {
			c.declare(s)
			if s.entry != nil {
				s.entry.ScopeStart = span.Start
			}
		}
		checkBody(loop)
	})
	return loop
}

// sequence checks what a loop runs over.
func (c *checker) sequence(e ast.Node) value {
	v := c.ungroup(c.expression(e))
	switch {
	case v.isInvalid() || v.kind == pattern.Attr || v.kind.IsRange():
		return v
	case v.kind == tupleKind && len(v.fields) > 0 && v.fields[0].kind.Range() != pattern.None:
		return c.convertTo(v, v.fields[0].kind.Range(), "what a loop runs over")
	}
	c.errorf(v.span, "a loop runs over an Attr or a range, but %s is %s", v.subject(), v.phrase())
	return value{}
}

func (c *checker) forStatement(s *ast.For) lower.Term {
	return c.loop(s.Loop, s.Span, func(loop *lower.Loop) { loop.Body = c.nestedBlock(s.Body) })
}

func (c *checker) comprehension(e *ast.Comprehension) value {
	var element value
	loop := c.loop(e.Loop, e.Span, func(loop *lower.Loop) {
		element = c.nestedExpression(e.Element)
		if e.Condition != nil {
			loop.Condition = c.ifCondition(e.Condition)
		}
	})
	switch {
	case element.kind == pattern.Attr:
		loop.Kind, loop.Body = pattern.Attr, query(pattern.Gathered, pattern.Attr, element.span, element).term
		return query(pattern.Gathered, pattern.Attr, e.Span, handle(pattern.Attr, loop, e.Span))
	case element.kind.Range() != pattern.None:
		loop.Kind, loop.Body = element.kind.Range(), element.term
		return handle(loop.Kind, loop, e.Span)
	case !element.isInvalid():
		c.errorf(element.span, "a comprehension gathers Attrs, Values, Types or Ops, but %s is %s", element.subject(), element.phrase())
	}
	return value{}
}

func (c *checker) assignment(a *ast.Assign) lower.Term {
	s := c.resolve(a.Name.Text, a.Name.Span, "name")
	v := c.expression(a.Value)
	switch {
	case c.section != rewriting:
		c.errorf(a.Span, "a match cannot assign to a variable; to compare, write '=='")
	case s == nil:
	case !s.isAssignable:
		c.report(diag.Errorf(a.Name.Span, "only a variable that 'let' gives one handle in the rewrite can be assigned; "+
			"copy '%s' to one first", a.Name.Text).Note(s.name.Span, "it is declared here"))
	default:
		if !s.hasFixedOpName {
			s.typ.opName = ""
		}
		s.variable.IsAssigned, s.variable.Kind = true, s.typ.kind
		return &lower.Assign{Span: a.Span, Variable: s.variable, Value: c.convert(v, s.typ, "the new value of '"+a.Name.Text+"'").term}
	}
	return nil
}
