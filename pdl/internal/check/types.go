package check

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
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

// kinds returns the kind of each node that a term of this type gives.
func (t valueType) kinds() []pattern.Kind {
	if t.kind != tupleKind {
		return []pattern.Kind{t.kind}
	}
	return mapped.Slice(t.fields, func(f field) pattern.Kind { return f.kind })
}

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
