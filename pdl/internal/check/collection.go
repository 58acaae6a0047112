package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// A chain builds an Attr step by step. Each step is a statement of its own, so that a long chain is not a deep term.
type chain struct {
	steps []lower.Term
	last  value
}

func (b *chain) then(name string, span diag.Span, args ...value) {
	var step value
	step, b.last = share(query(name, pattern.Attr, span, append([]value{b.last}, args...)...))
	b.steps = append(b.steps, step.term)
}

func (b *chain) value(span diag.Span) value {
	return handle(pattern.Attr, &lower.Sequence{Before: b.steps, Value: b.last.term}, span)
}

func (c *checker) array(e *ast.Array) value {
	array := chain{last: constant("[]", e.Span)}
	for _, element := range e.Elements {
		array.then(c.bySection(pattern.AppendInMatch, pattern.AppendInRewrite), element.Place(), c.arrayElement(element))
	}
	return array.value(e.Span)
}

func (c *checker) arrayElement(e ast.Node) value {
	v := c.part(e)
	if element := v.kind.Element(); element == pattern.Value || element == pattern.Op {
		c.errorf(v.span, "an element of an array must be an Attr, but %s is %s; a range is listed in parentheses, as in '(a, b)'", v.subject(), v.phrase())
		return value{}
	}
	return c.convertTo(v, pattern.Attr, "an element of an array")
}

// part checks what goes into an array or a dictionary, where a Type stands for its type attribute.
func (c *checker) part(e ast.Node) value {
	v := c.ungroup(c.expression(e))
	if v.kind == pattern.Type {
		return query("typeAttr", pattern.Attr, v.span, v)
	}
	return v
}

// dictionary evaluates the entries in order, but adds the named ones last, since they win over "...".
func (c *checker) dictionary(e *ast.Dictionary) value {
	dictionary := chain{last: constant("{}", e.Span)}
	var named []ast.Entry
	var values []value
	for _, entry := range e.Entries {
		switch entry.Form {
		case ast.Rest:
			dictionary.then(pattern.Merge, entry.Span, c.attr(entry.Value, "what follows '...'"))
		case ast.Named:
			first, again := share(c.entryValue(entry, c.part))
			dictionary.steps = append(dictionary.steps, first.term)
			named = append(named, entry)
			values = append(values, again)
		default:
			c.errorf(entry.Span, "this entry is a test, which can only stand in the attribute list of a matched op")
		}
	}
	for i, entry := range named {
		dictionary.then(c.bySection(pattern.AddEntryInMatch, pattern.AddEntryInRewrite), entry.Span, nameAttr(entry), values[i])
	}
	return dictionary.value(e.Span)
}

func nameAttr(entry ast.Entry) value {
	return constant(syntax.Quote(entry.Name.Text), entry.Name.Span)
}

// entryValue checks "k = v", where k alone means unit.
func (c *checker) entryValue(entry ast.Entry, check func(ast.Node) value) value {
	if c.refuseReserved(entry.Name); entry.Name.Text == "" {
		c.errorf(entry.Name.Span, "an attribute's name cannot be empty")
	}
	if entry.Value == nil {
		return constant("unit", entry.Span)
	}
	return c.convertTo(check(entry.Value), pattern.Attr, "the value of an attribute")
}
