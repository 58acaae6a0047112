// Package constraint gives ods.Expr its meaning: it tests predicates, builds types and attributes, and infers result types.
//
// A definition's C++ may call functions that we do not have, so a predicate can be Unknown. It is never False by guess.
// Nothing here keeps state, and testing a type or an attribute against the common predicates does not allocate.
package constraint

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Truth is the answer of a predicate.
type Truth uint8

// The answers.
const (
	Unknown Truth = iota
	False
	True
)

// OnType tests a type. A nil constraint accepts anything.
func OnType(c *ods.Constraint, t *store.Type) Truth { return check(c, t.Context(), ofType(t)) }

// OnAttr tests an attribute, which must not be nil. A nil constraint accepts anything.
func OnAttr(c *ods.Constraint, a *store.Attr) Truth { return check(c, a.Context(), ofAttr(a)) }

func check(c *ods.Constraint, ctx *store.Context, self value) Truth {
	if c == nil || c.Predicate == nil {
		return True
	}
	in := env{ctx: ctx, self: self}
	return in.eval(c.Predicate).truth()
}

// OnOp tests the predicate of an ods.Check on an op that has a definition.
func OnOp(predicate *ods.Expr, op store.Op) Truth {
	in := env{ctx: op.Context(), op: op}
	return in.eval(predicate).truth()
}

// BuildType follows a recipe such as Constraint.Build. It returns nil if there is none, or if it cannot be followed.
func BuildType(ctx *store.Context, recipe *ods.Expr) *store.Type { return build(ctx, recipe).asType() }

// BuildAttr follows a recipe such as Attribute.Default. It returns nil if there is none, or if it cannot be followed.
func BuildAttr(ctx *store.Context, recipe *ods.Expr) *store.Attr { return build(ctx, recipe).asAttr() }

// ParamDefault returns what a parameter holds when it is left out, which may be nil.
func ParamDefault(ctx *store.Context, param *ods.Param) *store.Attr {
	attr, _ := toParam(ctx, param, build(ctx, param.Default))
	return attr
}

func build(ctx *store.Context, recipe *ods.Expr) value {
	if recipe == nil {
		return null()
	}
	in := env{ctx: ctx}
	return in.eval(recipe)
}

// Transform returns the one type that a TypeRule's transform gives for t, or nil.
func Transform(transform *ods.Expr, t *store.Type) *store.Type {
	if transform == nil {
		return t
	}
	in := env{ctx: t.Context(), self: ofType(t)}
	return in.eval(transform).asType()
}

// TransformAll appends the type, or the types, that a TypeRule's transform gives for t.
// It reports false if the transform does not apply to t, or cannot be followed.
func TransformAll(types []*store.Type, transform *ods.Expr, t *store.Type) ([]*store.Type, bool) {
	if transform == nil {
		return append(types, t), true
	}
	in := env{ctx: t.Context(), self: ofType(t)}
	result := in.eval(transform)
	if one := result.asType(); one != nil {
		return append(types, one), true
	}
	several, ok := result.types()
	return append(types, several...), ok
}

// WithDefaults returns the dictionary attrs, which may be nil, with the op's defaults for what it lacks.
func WithDefaults(ctx *store.Context, def *ods.Op, attrs *store.Attr) *store.Attr {
	if attrs == nil {
		attrs = ctx.EmptyDict
	}
	for i := range def.Attrs {
		if attr := &def.Attrs[i]; attr.Default != nil && !attr.Optional && attrs.Get(attr.Name) == nil {
			attrs = attrs.With(attr.Name, BuildAttr(ctx, attr.Default))
		}
	}
	return attrs
}

// Defaults returns the dictionary of an op that is given no attributes. It is built once for each name.
func Defaults(ctx *store.Context, name *store.OpName) *store.Attr {
	if name.Def == nil {
		return ctx.EmptyDict
	}
	if name.Defaults.Load() == nil {
		name.Defaults.Store(WithDefaults(ctx, name.Def, nil))
	}
	return name.Defaults.Load()
}

// IsA returns the constraint that a type or attribute is of a class. With no class it is nil, which accepts anything.
func IsA(class string) *ods.Constraint {
	if class == "" {
		return nil
	}
	return &ods.Constraint{Predicate: ods.Call("isa", ods.Call(ods.FuncSelf), ods.Text(class))}
}
