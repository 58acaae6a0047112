package check

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// noValue evaluates the terms, and drops what they give.
func noValue(terms ...lower.Term) lower.Term {
	return &lower.Sequence{Before: terms, Value: &lower.Tuple{}}
}

func emptyTuple(term lower.Term, span diag.Span) value { return handle(tupleKind, term, span) }

// condition checks what must hold or fail, in a place that role names. Only calls, and "||" of calls, give more than an empty tuple.
func (c *checker) condition(written ast.Node, role string) value {
	switch e := ast.Ungrouped(written).(type) {
	case *ast.Call, *ast.Not:
		return c.expression(e)
	case *ast.Binary:
		switch e.Operator {
		case "||":
			return c.choice(e, true)
		case "&&":
			return emptyTuple(noValue(c.test(e.Left, "a side of '&&'"), c.test(e.Right, "a side of '&&'")), e.Span)
		}
		if _, isNegated := e.Left.(*ast.Not); isNegated {
			c.errorf(e.Span, "'not' binds tighter than '%s'; use the opposite comparison, or after 'if' write 'not (a %[1]s b)'", e.Operator)
			return value{}
		}
		switch e.Operator {
		case "==", "!=":
			return emptyTuple(c.identity(e), e.Span)
		case "<", "<=", ">", ">=":
			return emptyTuple(c.ordering(e), e.Span)
		}
	}
	c.errorf(written.Place(), "%s must be a comparison or a call of a Constraint", role)
	return value{}
}

// test checks a condition whose value nothing uses.
func (c *checker) test(e ast.Node, role string) lower.Term {
	if b, ok := ast.Ungrouped(e).(*ast.Binary); ok && b.Operator == "||" {
		return c.choice(b, false).term
	}
	return noValue(c.condition(e, role).term)
}

const notAfterIf = "it takes other conditions only after 'if'"

// not takes any condition after an "if". Elsewhere it takes only a call of a native, as upstream does.
func (c *checker) not(e *ast.Not) value {
	if c.afterIf {
		never := unify(e.Span, constant("false", e.Span), constant("true", e.Span))
		return emptyTuple(&lower.Branch{Span: e.Span, Condition: c.ifCondition(e.Operand), Then: never, Else: noValue()}, e.Span)
	}
	if call, ok := e.Operand.(*ast.Call); ok {
		return c.call(call, true)
	}
	c.errorf(e.Operand.Place(), "expected a call of a native Constraint after 'not'; %s", notAfterIf)
	return value{}
}

// choice checks a chain of "||". It has a value if one is wanted, and all the options give the same kind.
func (c *checker) choice(e *ast.Binary, wantsValue bool) value {
	outer := c.inChoice
	c.inChoice = true
	options := c.appendOptions(nil, e)
	c.inChoice = outer

	choice := &lower.Choice{Span: e.Span}
	givesNothing := func(v value) bool { return v.kind == tupleKind && len(v.fields) == 0 }
	if wantsValue && !slices.ContainsFunc(options, givesNothing) {
		if converted, ok := c.toOneType(options); ok {
			choice.Options, choice.Kinds = terms(converted), converted[0].kinds()
			return value{valueType: converted[0].valueType, term: choice, span: e.Span}
		}
	}
	for _, option := range options {
		choice.Options = append(choice.Options, noValue(option.term))
	}
	return emptyTuple(choice, e.Span)
}

func (c *checker) appendOptions(options []value, e ast.Node) []value {
	if b, ok := ast.Ungrouped(e).(*ast.Binary); ok && b.Operator == "||" {
		return c.appendOptions(c.appendOptions(options, b.Left), b.Right)
	}
	return append(options, c.condition(e, "a side of '||'"))
}

// conditionAsValue checks a condition where a value is wanted.
func (c *checker) conditionAsValue(e *ast.Binary) value {
	if e.Operator != "||" || c.section == rewriting {
		c.errorf(e.Span, "'%s' makes a condition, which has no value; it can only be a statement of the match, or follow 'if'", e.Operator)
		return value{}
	}
	v := c.choice(e, true)
	if v.kind == tupleKind && len(v.fields) == 0 {
		c.errorf(e.Span, "'||' has no value here, since its sides do not all give a result of one kind")
		return value{}
	}
	return v
}

func (c *checker) ordering(e *ast.Binary) lower.Term {
	role := "a side of '" + e.Operator + "'"
	left, right := adapt(c.attr(e.Left, role), c.attr(e.Right, role))
	name := pattern.Less
	if strings.HasSuffix(e.Operator, "=") {
		name = pattern.LessEqual
	}
	if e.Operator[0] == '<' {
		return nativeCall(name, e.Span, left, right)
	}
	first, again := share(left)
	return &lower.Sequence{Before: []lower.Term{first.term}, Value: nativeCall(name, e.Span, right, again)}
}

func (c *checker) identity(e *ast.Binary) lower.Term {
	left, right := adapt(c.ungroup(c.expression(e.Left)), c.ungroup(c.expression(e.Right)))
	if !left.isInvalid() && !right.isInvalid() && (left.kind != right.kind || !left.isHandle()) {
		hint := ""
		if min(left.kind, right.kind).Element() == pattern.Value && max(left.kind, right.kind) == pattern.Op {
			hint = "; name a result of the op, as in 'x.0'"
		}
		c.errorf(e.Span, "'%s' takes two handles of one kind, but is given %s and %s%s", e.Operator, left.phrase(), right.phrase(), hint)
	}
	if e.Operator == "==" {
		return unify(e.Span, left, right)
	}
	call := nativeCall(pattern.Equals, e.Span, left, right)
	call.Negated = true
	return call
}

func unify(span diag.Span, left, right value) lower.Term {
	return &lower.Unify{Span: span, Kind: left.kind, Left: left.term, Right: right.term}
}
