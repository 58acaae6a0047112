package pdll

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/ast"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/lower"
)

// The kinds that only the checker knows. An expression of the kind pattern.None has had its error reported.
const (
	tupleKind pattern.Kind = 128 + iota
	functionKind
)

// A valueType is the static type of an expression.
type valueType struct {
	kind   pattern.Kind
	opName string
	fields []field // of a tuple
}

type field struct {
	name string
	valueType
}

func (t valueType) isInvalid() bool { return t.kind == pattern.None }
func (t valueType) isHandle() bool  { return t.kind < tupleKind }

func (t valueType) equals(other valueType) bool {
	return t.kind == other.kind && t.opName == other.opName &&
		slices.EqualFunc(t.fields, other.fields, func(a, b field) bool { return a.name == b.name && a.equals(b.valueType) })
}

// refine returns the type that meets both t and other, if there is one.
func (t valueType) refine(other valueType) (valueType, bool) {
	if t.isInvalid() || t.kind == pattern.Op && other.kind == pattern.Op && t.opName == "" {
		return other, true
	}
	return t, other.isInvalid() || t.equals(other) || t.kind == pattern.Op && other.kind == pattern.Op && other.opName == ""
}

func (t valueType) String() string {
	switch {
	case t.kind == functionKind:
		return "function"
	case t.kind == tupleKind:
		fields := make([]string, len(t.fields))
		for i, f := range t.fields {
			fields[i] = strings.TrimPrefix(f.name+": "+f.String(), ": ")
		}
		return "(" + strings.Join(fields, ", ") + ")"
	case t.opName != "":
		return "Op<" + t.opName + ">"
	}
	return t.kind.String()
}

// phrase returns the type with its article.
func (t valueType) phrase() string {
	switch {
	case t.kind == tupleKind && len(t.fields) == 0:
		return "an empty tuple"
	case t.kind == tupleKind:
		return "a tuple " + t.String()
	case t.kind == pattern.Attr || t.kind.Element() == pattern.Op:
		return "an " + t.String()
	}
	return "a " + t.String()
}

// A value is a checked expression. The zero value is one whose error has been reported.
type value struct {
	valueType
	term lower.Term
	span diag.Span
	// number is the form of a bare number, which may adapt, and otherwise zero.
	number   ast.LiteralForm
	function *symbol
}

func handle(kind pattern.Kind, term lower.Term, span diag.Span) value {
	return value{valueType: valueType{kind: kind}, term: term, span: span}
}

// subject names v in a message.
func (v value) subject() string {
	if text := v.span.Text(); len(text) <= 30 && !strings.Contains(text, "\n") {
		return "'" + text + "'"
	}
	return "this"
}

// convert returns v as the wanted type, or reports that role, such as "an operand", must have that type.
func (c *checker) convert(v value, wanted valueType, role string) value {
	converted, obstacle := c.tryConvert(v, wanted)
	if obstacle == nil {
		return converted
	}
	c.errorf(v.span, "%s must be %s, but %s is %s%s", role, wanted.phrase(), v.subject(), v.phrase(), *obstacle)
	return value{}
}

func (c *checker) convertTo(v value, kind pattern.Kind, role string) value {
	return c.convert(v, valueType{kind: kind}, role)
}

// tryConvert returns v as the wanted type, or else an obstacle: the end of a message, which may be empty.
func (c *checker) tryConvert(v value, wanted valueType) (converted value, obstacle *string) {
	switch {
	case v.isInvalid() || wanted.isInvalid():
		return value{}, nil
	case v.equals(wanted):
		return v, nil
	case v.kind == tupleKind:
		return c.convertTuple(v, wanted)
	case v.kind == pattern.Op && wanted.kind == pattern.ValueRange:
		return handle(wanted.kind, &lower.Result{Span: v.span, Of: v.term, Form: pattern.FormResults, Kind: wanted.kind, Index: pattern.AllResults}, v.span), nil
	case v.kind == pattern.Op && wanted.kind == pattern.Value:
		if def := c.definedOp(v.opName); def != nil && len(def.Results) == 0 {
			return value{}, new(", which has no results")
		} else if def != nil && countSingle(def.Results) > 1 {
			return value{}, new(", which has several results")
		}
		return handle(wanted.kind, &lower.Result{Span: v.span, Of: v.term, Form: pattern.FormResult, Kind: wanted.kind}, v.span), nil
	case v.kind.Element() == wanted.kind.Element() && wanted.opName == "" && (v.kind != pattern.OpRange || wanted.kind != pattern.Op):
		v.valueType = wanted
		return v, nil
	}
	return value{}, new("")
}

func countSingle(groups []ods.Group) (count int) {
	for _, g := range groups {
		if g.Arity == ods.Single {
			count++
		}
	}
	return count
}

// element evaluates the whole tuple, each time that it is used.
func element(tuple value, i int, repeats bool) value {
	return value{valueType: tuple.fields[i].valueType, term: &lower.Element{Span: tuple.span, Of: tuple.term, Index: i, Repeats: repeats}, span: tuple.span}
}

func (c *checker) convertTuple(v value, wanted valueType) (value, *string) {
	elements := make([]lower.Term, len(v.fields))
	switch {
	case wanted.kind == pattern.Attr && len(v.fields) == 1 && v.fields[0].kind == pattern.Attr:
		v.valueType = wanted
		return v, nil
	case wanted.kind == tupleKind && len(wanted.fields) == len(v.fields):
		for i, f := range wanted.fields {
			converted, obstacle := c.tryConvert(element(v, i, i > 0), f.valueType)
			if obstacle != nil {
				return value{}, new("")
			}
			elements[i] = converted.term
		}
		return value{valueType: wanted, term: &lower.Tuple{Elements: elements}, span: v.span}, nil
	case !wanted.kind.IsRange():
		return value{}, new("")
	}
	for i, f := range v.fields {
		if f.kind == pattern.Op && wanted.kind == pattern.ValueRange {
			return value{}, new("; name the results of an op in it, as in 'x.0'")
		} else if f.kind.Element() != wanted.kind.Element() {
			return value{}, new("")
		}
		elements[i] = element(v, i, i > 0).term
	}
	if c.section != rewriting {
		return value{}, new(", which becomes a range only in a rewrite")
	}
	return handle(wanted.kind, &lower.Range{Span: v.span, Kind: wanted.kind, Elements: elements}, v.span), nil
}
