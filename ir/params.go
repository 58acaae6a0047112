package ir

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// A Param is a parameter of a type or an attribute, as the native "param" gives it. A type is a type attribute, a list is
// an array, and an enum is its integer. A type or attribute with no definition has one for each item between its brackets.
type Param struct {
	// Name is empty if the parameter has only a position.
	Name string
	// Value is none if the text leaves the parameter out, unless it is a list.
	Value Attr
}

func wrapParts(all []parts.Part) []Param {
	return mapped.Slice(all, func(p parts.Part) Param { return Param{p.Name, wrapAttr(p.Value)} })
}

func valuesOf(ctx *store.Context, params []Param, count int) ([]*store.Attr, error) {
	if len(params) != count {
		return nil, fmt.Errorf("expected %s, but found %d", phrase.Count(count, "parameter"), len(params))
	}
	for _, p := range params {
		if err := p.Value.check(ctx); err != nil && p.Value.IsValid() {
			return nil, err
		}
	}
	return mapped.Slice(params, func(p Param) *store.Attr { return p.Value.orNil() }), nil
}

// Params returns the parameters of any type, builtin or not.
func (t Type) Params() []Param {
	return wrapParts(parts.NewReader(t.inside().Context()).OfType(t.inside()))
}

// WithParams returns a type like t. It takes what Params gave, with some values changed.
func (t Type) WithParams(params []Param) (Type, error) {
	ctx := t.inside().Context()
	values, err := valuesOf(ctx, params, len(t.Params()))
	if err != nil {
		return Type{}, err
	}
	return typeOrError(parts.NewReader(ctx).BuildType(t.inside(), values))
}

// Params returns the parameters of any attribute, builtin or not.
func (a Attr) Params() []Param {
	return wrapParts(parts.NewReader(a.inside().Context()).OfAttr(a.inside()))
}

// WithParams returns an attribute like a. It takes what Params gave, with some values changed.
func (a Attr) WithParams(params []Param) (Attr, error) {
	ctx := a.inside().Context()
	values, err := valuesOf(ctx, params, len(a.Params()))
	if err != nil {
		return Attr{}, err
	}
	built, err := parts.NewReader(ctx).BuildAttr(a.inside(), values)
	return wrapAttr(built), err
}
