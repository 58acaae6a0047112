package check

import (
	"math"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

func (c *checker) expression(expression ast.Node) value {
	switch e := expression.(type) {
	case *ast.Ref:
		return c.reference(e)
	case *ast.Let:
		s := c.let(e)
		return value{valueType: s.typ, term: lower.Use{Variable: s.variable}, span: e.Span}
	case *ast.Operation:
		return c.operation(e)
	case *ast.Literal:
		return c.literal(e)
	case *ast.Member:
		return c.member(e)
	case *ast.Call:
		return c.call(e, false)
	case *ast.Not:
		return c.not(e)
	case *ast.Tuple:
		return c.tuple(e)
	case *ast.Function:
		return functionValue(c.declareFunction(e), e)
	case *ast.Binary:
		return c.binary(e)
	case *ast.Index:
		return c.index(e)
	case *ast.Array:
		return c.array(e)
	case *ast.Dictionary:
		return c.dictionary(e)
	case *ast.Comprehension:
		return c.comprehension(e)
	case *ast.Conditional:
		return c.conditional(e)
	}
	return value{}
}

func functionValue(s *symbol, at ast.Node) value {
	return value{valueType: valueType{kind: functionKind}, term: &lower.Tuple{}, span: at.Place(), function: s}
}

func (c *checker) reference(e *ast.Ref) value {
	switch s := c.resolve(e.Name, e.Span, "name"); {
	case s == nil:
	case s.kind == VariableSymbol:
		return value{valueType: s.typ, term: lower.Use{Variable: s.variable}, span: e.Span}
	case s.kind == PatternSymbol:
		c.errorf(e.Span, "'%s' is a pattern, which has no value and cannot be called", e.Name)
	case s.kind == PredeclaredSymbol && (e.Name == "true" || e.Name == "false"):
		return constant(e.Name, e.Span)
	case s.kind == PredeclaredSymbol && !s.typ.isInvalid():
		c.errorf(e.Span, "'%s' is a kind of variable, and has no value; declare one as in 'x: %[1]s'", e.Name)
	default:
		return functionValue(s, e)
	}
	return value{}
}

// literal checks upstream's forms only once a pattern uses them, as upstream does.
func (c *checker) literal(e *ast.Literal) value {
	term := &lower.Literal{Span: e.Span, Kind: pattern.Attr, Text: e.Text}
	switch e.Form {
	case ast.QuotedType:
		term.Kind = pattern.Type
	case ast.QuotedAttr:
	default:
		if err := c.lowerer.CheckLiteral(term); err != nil {
			c.report(err)
		}
	}
	v := handle(term.Kind, term, e.Span)
	if e.Form == ast.BareInteger || e.Form == ast.BareFloat {
		v.number = e.Form
	}
	return v
}

func (c *checker) tuple(e *ast.Tuple) value {
	tuple, term := value{valueType: valueType{kind: tupleKind}, span: e.Span}, &lower.Tuple{}
	labels, valid := map[string]bool{}, true
	for _, entry := range e.Elements {
		v := c.ungroup(c.expression(entry.Value))
		if label := entry.Name.Text; label != "" {
			if labels[label] {
				c.errorf(entry.Name.Span, "the tuple already has an element '%s'", label)
			}
			labels[label] = true
		}
		if !v.isHandle() {
			c.errorf(v.span, "a tuple cannot hold %s", v.phrase())
		}
		valid = valid && v.isHandle() && !v.isInvalid()
		if len(e.Elements) == 1 {
			tuple.number = v.number
		}
		tuple.fields = append(tuple.fields, field{entry.Name.Text, v.valueType})
		term.Elements = append(term.Elements, v.term)
	}
	tuple.term = term
	if !valid {
		return value{}
	}
	return tuple
}

// ungroup turns parentheses around one Attr into that Attr, and leaves anything else alone.
func (c *checker) ungroup(v value) value {
	if grouped, obstacle := c.tryConvert(v, valueType{kind: pattern.Attr}); obstacle == nil {
		return grouped
	}
	return v
}

func (c *checker) member(e *ast.Member) value {
	of := c.expression(e.Of)
	index, err := strconv.Atoi(e.Name.Text)
	if err != nil {
		index = -1
	}
	switch {
	case of.isInvalid():
		return value{}
	case of.kind == pattern.Op:
		return c.result(of, index, e)
	}
	names := mapped.Slice(of.fields, func(f field) string { return f.name })
	index = indexOrName(index, e.Name.Text, names)
	if index < 0 {
		return c.noMember(of, e, names)
	}
	v := element(of, index)
	v.span = e.Span
	return v
}

// result checks "op.N" or "op.name", where index is N or -1. These count results, or groups if the op is defined.
func (c *checker) result(op value, index int, e *ast.Member) value {
	def := c.definedOp(op.opName)
	isPlaceholder := def != nil && len(def.Results) == 0 && index == 0 && c.section == rewriting
	switch {
	case isPlaceholder || def == nil && 0 <= index && index <= math.MaxInt32:
		return handle(pattern.Value, &lower.Result{Span: e.Span, Of: op.term, Form: pattern.FormResult, Kind: pattern.Value, Index: index}, e.Span)
	case def != nil:
		names := mapped.Slice(def.Results, func(group ods.Group) string { return group.Name })
		index = indexOrName(index, e.Name.Text, names)
		if index < 0 {
			return c.noMember(op, e, names)
		}
		kind := kindOfGroup(def.Results[index], pattern.ValueRange)
		return handle(kind, &lower.Result{Span: e.Span, Of: op.term, Form: pattern.FormResults, Kind: kind, Index: index}, e.Span)
	case c.missingInclude:
		c.faulty = true
	case ascii.IsDigit(e.Name.Text[0]):
		return c.noMember(op, e, nil)
	default:
		c.errorf(e.Name.Span, "%s has no result '%s'; results have names only if the op's .td file is included, so use a number", op.subject(), e.Name.Text)
	}
	return value{}
}

func (c *checker) noMember(of value, e *ast.Member, names []string) value {
	c.errorf(e.Name.Span, "%s is %s, which has no member '%s'%s", of.subject(), of.phrase(), e.Name.Text, phrase.Hint(e.Name.Text, names))
	return value{}
}

// indexOrName returns the place among names of a member that is given by its index or its name, or -1.
func indexOrName(index int, name string, names []string) int {
	if index >= 0 && index < len(names) {
		return index
	}
	return slices.Index(names, name)
}

// kindOfGroup returns the kind of range for a variadic group, and its element for a single or optional one.
func kindOfGroup(group ods.Group, rangeKind pattern.Kind) pattern.Kind {
	if group.Arity >= ods.Variadic {
		return rangeKind
	}
	return rangeKind.Element()
}
