package check

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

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
	case v.kind == pattern.OpRange && wanted.kind == pattern.ValueRange:
		return query(pattern.ResultsOf, wanted.kind, v.span, v), nil
	case v.kind == pattern.Op && wanted.kind == pattern.Value:
		if def := c.definedOp(v.opName); def != nil && len(def.Results) == 0 {
			return value{}, new(", which has no results")
		} else if def != nil && ods.CountSingle(def.Results) > 1 {
			return value{}, new(", which has several results")
		}
		return handle(wanted.kind, &lower.Result{Span: v.span, Of: v.term, Form: pattern.FormResult, Kind: wanted.kind}, v.span), nil
	case v.kind.Element() == wanted.kind.Element() && wanted.opName == "" && (v.kind != pattern.OpRange || wanted.kind != pattern.Op):
		v.valueType = wanted
		return v, nil
	case v.kind == pattern.Type && wanted.kind == pattern.Attr:
		return value{}, new("; 'typeAttr' in std.pdll makes an Attr of it")
	case v.kind == pattern.Attr && wanted.kind == pattern.Type:
		return value{}, new("; 'asType' in std.pdll gives the type that an Attr holds")
	}
	return value{}, new("")
}

func element(tuple value, i int) value {
	return value{valueType: tuple.fields[i].valueType, term: &lower.Element{Of: tuple.term, Index: i}, span: tuple.span}
}

func (c *checker) convertTuple(v value, wanted valueType) (value, *string) {
	elements := make([]lower.Term, len(v.fields))
	first, again := share(v)
	once := func(converted lower.Term) lower.Term {
		return &lower.Sequence{Before: []lower.Term{first.term}, Value: converted}
	}
	switch {
	case wanted.kind == pattern.Attr && len(v.fields) == 1 && v.fields[0].kind == pattern.Attr:
		v.valueType = wanted
		return v, nil
	case wanted.kind == tupleKind && len(wanted.fields) == len(v.fields):
		for i, f := range wanted.fields {
			converted, obstacle := c.tryConvert(element(again, i), f.valueType)
			if obstacle != nil {
				return value{}, new("")
			}
			elements[i] = converted.term
		}
		return value{valueType: wanted, term: once(&lower.Tuple{Elements: elements}), span: v.span}, nil
	case !wanted.kind.IsRange():
		return value{}, new("")
	}
	for i, f := range v.fields {
		part := element(again, i)
		switch {
		case f.kind == pattern.Op && wanted.kind == pattern.ValueRange:
			return value{}, new("; name the results of an op in it, as in 'x.0'")
		case f.kind == pattern.OpRange && wanted.kind == pattern.ValueRange:
			part, _ = c.tryConvert(part, wanted)
		case f.kind.Element() != wanted.kind.Element():
			return value{}, new("")
		}
		elements[i] = part.term
	}
	if c.section != rewriting {
		return value{}, new(", which becomes a range only in a rewrite")
	}
	return handle(wanted.kind, once(&lower.Range{Span: v.span, Kind: wanted.kind, Elements: elements}), v.span), nil
}
