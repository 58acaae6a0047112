// Package literal turns the MLIR text in a pattern into types and attributes.
package literal

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// A Value holds a type or an attribute.
type Value struct {
	Type *store.Type
	Attr *store.Attr
}

// Scratch returns an empty module, in which to try literals before there is an input.
func Scratch(dialects store.Dialects) *store.Module {
	m := store.NewModule(store.NewContext(dialects), diag.NewSource("", nil).Span(0, 0))
	module := (*ir.Module)(m.Handle())
	m.ParseType = func(text string) (*store.Type, error) {
		t, err := parser.Type(module, text)
		return store.TypeHandle(t).Type(), err
	}
	m.ParseAttr = func(text string) (*store.Attr, error) {
		a, err := parser.Attr(module, text)
		return store.AttrHandle(a).Attr(), err
	}
	return m
}

// Parse interns an Attr or a Type in a module. A fault is reported at span, where the pattern has the text.
func Parse(m *store.Module, kind pattern.Kind, text string, span diag.Span) (value Value, fault *diag.Error) {
	var err error
	if kind == pattern.Attr {
		value.Attr, err = m.ParseAttr(text)
	} else {
		value.Type, err = m.ParseType(text)
	}
	if inner, ok := errors.AsType[*diag.Error](err); ok {
		return value, diag.Errorf(span, "this is not a valid %s literal: %s", kind, inner.Message)
	}
	return value, nil
}
