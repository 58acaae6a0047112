package check

import (
	"math"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// constant returns the Attr that text spells.
func constant(text string, span diag.Span) value {
	return handle(pattern.Attr, &lower.Literal{Span: span, Kind: pattern.Attr, Text: text}, span)
}

func integer(n int, span diag.Span) value { return constant(strconv.Itoa(n), span) }

// query returns a call of a builtin or standard native that gives one result.
func query(name string, result pattern.Kind, span diag.Span, args ...value) value {
	call := nativeCall(name, span, args...)
	call.Function.Native.Results = []pattern.Kind{result}
	return handle(result, call, span)
}

// nativeCall returns a call of a builtin or standard native with no result.
func nativeCall(name string, span diag.Span, args ...value) *lower.Call {
	native := &pattern.Native{Name: name, Span: span, Params: make([]pattern.Kind, len(args))}
	for i, arg := range args {
		native.Params[i] = arg.kind
	}
	return &lower.Call{Span: span, Function: &lower.Function{Native: native, IsQuery: true}, Args: terms(args)}
}

// share returns a value that evaluates v, and one that reads it afterwards.
func share(v value) (first, again value) {
	variable := &lower.Variable{Span: v.span, Init: v.term}
	first, again = v, v
	first.term, again.term = lower.Define{Variable: variable}, lower.Use{Variable: variable}
	return first, again
}

// bySection picks one of a builtin's two names.
func (c *checker) bySection(inMatch, inRewrite string) string {
	if c.section == rewriting {
		return inRewrite
	}
	return inMatch
}

func (c *checker) attr(e ast.Node, role string) value {
	return c.convertTo(c.expression(e), pattern.Attr, role)
}

// adapt gives a bare number the type of the other side. Of two bare numbers, an integer adapts to a float.
func adapt(left, right value) (value, value) {
	switch {
	case left.number == right.number || left.kind != pattern.Attr || right.kind != pattern.Attr:
	case right.number == 0 || left.number == ast.BareInteger:
		first, again := share(right)
		return adapted(left, first, left.span), again
	default:
		first, again := share(left)
		return first, adapted(right, again, right.span)
	}
	return left, right
}

// adapted returns a bare number at the type of other. A decimal one that an i64 would take for negative keeps its value.
func adapted(number, other value, span diag.Span) value {
	if literal, ok := number.term.(*lower.Literal); ok {
		if n, err := strconv.ParseUint(literal.Text, 10, 64); err == nil && n > math.MaxInt64 {
			number = constant(literal.Text+" : ui64", literal.Span)
		}
	}
	return query(pattern.Adapt, pattern.Attr, span, number, other)
}

// adaptsNumbers reports whether a native is one of the standard ones that compute as the arith dialect does, or search a sequence.
func adaptsNumbers(name string) bool {
	switch strings.ToLower(name[:1]) + name[1:] {
	case "wrapAdd", "wrapSub", "wrapMul", "divSigned", "remSigned", "bitAnd", "bitOr", "bitXor", "shiftLeft", "shiftRightSigned", "shiftRightUnsigned",
		"contains", "indexOf":
		return true
	}
	return false
}

func (c *checker) binary(e *ast.Binary) value {
	if ast.IsCondition(e) {
		return c.conditionAsValue(e)
	}
	role := "a side of '" + e.Operator + "'"
	left, right := c.attr(e.Left, role), c.attr(e.Right, role)
	if e.Operator == "??" {
		return query(pattern.OrElse, pattern.Attr, e.Span, left, right)
	}
	name := [...]string{pattern.Add, pattern.Sub, pattern.Mul, pattern.Div, pattern.Mod}[strings.Index("+-*/%", e.Operator)]
	left, right = adapt(left, right)
	return query(name+c.bySection("Constraint", "Rewrite"), pattern.Attr, e.Span, left, right)
}

func (c *checker) predeclaredCall(name string, e *ast.Call) value {
	var builtin string
	switch name {
	case "log2":
		builtin = pattern.Log2
	case "exp2":
		builtin = pattern.Exp2
	case "math_abs":
		builtin = pattern.Abs
	default:
		c.errorf(e.Span, "'either' can only stand in the operand list of a matched op")
		return value{}
	}
	if len(e.Args) != 1 {
		c.errorf(e.Span, "'%s' takes 1 argument, but is given %d", name, len(e.Args))
		return value{}
	}
	return query(builtin+c.bySection("Constraint", "Rewrite"), pattern.Attr, e.Span, c.attr(e.Args[0], "the argument of '"+name+"'"))
}

func (c *checker) index(e *ast.Index) value {
	of, key := c.ungroup(c.expression(e.Of)), c.attr(e.Key, "an index")
	switch {
	case of.kind == pattern.Region:
		return query(pattern.Index, pattern.Block, e.Span, of, key)
	case of.kind == pattern.Attr || of.kind.IsRange():
		return query(pattern.Index, of.kind.Element(), e.Span, of, key)
	case !of.isInvalid():
		c.errorf(of.span, "only an Attr, a range or a Region can be indexed, but %s is %s", of.subject(), of.phrase())
	}
	return value{}
}
