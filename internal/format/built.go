package format

import (
	"strings"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// built holds what an op's definition builds in one context. It is shared by all workers.
type built struct {
	ctx        *store.Context
	def        *ods.Op
	types      []*store.Type // by group; nil unless the group admits just one
	valueTypes []*store.Type // by attribute
	defaults   []*store.Attr // likewise
	recent     [][16]atomic.Pointer[transformed]
}

// transformed is the outcome of a type rule for one type.
type transformed struct {
	from *store.Type
	to   typeList
}

func builtFor(ctx *store.Context, name *store.OpName, f *opFormat) *built {
	if b, ok := name.Syntax.Load().(*built); ok {
		return b
	}
	b := &built{ctx: ctx, def: f.def, recent: make([][16]atomic.Pointer[transformed], len(f.def.TypeRules))}
	for _, group := range f.groups {
		var t *store.Type
		if group.Type != nil {
			t = buildType(ctx, group.Type.Build)
		}
		b.types = append(b.types, t)
	}
	for i := range f.def.Attrs {
		attr := &f.def.Attrs[i]
		b.valueTypes, b.defaults = append(b.valueTypes, buildType(ctx, attr.ValueType)), append(b.defaults, attrDefault(ctx, attr))
	}
	name.Syntax.Store(b)
	return b
}

// transform applies the rule of a derivation. It gives nothing if the rule does not apply to the types.
func (b *built) transform(d *derivation, from typeList) typeList {
	rule := &b.def.TypeRules[d.rule]
	if from.each == nil {
		var to typeList
		for _, t := range from.list {
			if t = constraint.Transform(rule.Transform, t); t == nil {
				return typeList{}
			}
			to.list = append(to.list, t)
		}
		return to
	}
	recent := &b.recent[d.rule]
	slot := &recent[int(from.each.ID())%len(recent)]
	if known := slot.Load(); known != nil && known.from == from.each {
		return known.to
	}
	to := typeList{each: constraint.Transform(rule.Transform, from.each)}
	slot.Store(&transformed{from.each, to})
	return to
}

func buildType(ctx *store.Context, e *ods.Expr) *store.Type {
	if e == nil {
		return nil
	}
	return constraint.Transform(e, ctx.None)
}

func attrDefault(ctx *store.Context, attr *ods.Attribute) *store.Attr {
	required := *attr
	required.Optional = false
	return constraint.WithDefaults(ctx, &ods.Op{Attrs: []ods.Attribute{required}}, ctx.EmptyDict).Get(attr.Name)
}

func paramDefault(ctx *store.Context, param *ods.Param) *store.Attr {
	if param.Default == nil {
		return nil
	}
	return attrDefault(ctx, &ods.Attribute{Name: param.Name, Default: param.Default})
}

func typeIsA(t *store.Type, class string) bool {
	return !strings.Contains(class, ".") || t.Is(class) || t.Kind == store.OpaqueType
}
func attrIsA(a *store.Attr, class string) bool {
	return !strings.Contains(class, ".") || a.Is(class) || a.Kind == store.OpaqueAttr
}
