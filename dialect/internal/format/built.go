package format

import (
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// built holds what an op's definition builds in one context. It is shared by all workers.
type built struct {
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
	b := &built{def: f.def, recent: make([][16]atomic.Pointer[transformed], len(f.def.TypeRules))}
	for _, group := range f.groups {
		var t *store.Type
		if group.Type != nil {
			t = constraint.BuildType(ctx, group.Type.Build)
		}
		b.types = append(b.types, t)
	}
	for i := range f.def.Attrs {
		attr := &f.def.Attrs[i]
		b.valueTypes, b.defaults = append(b.valueTypes, constraint.BuildType(ctx, attr.ValueType)), append(b.defaults, constraint.BuildAttr(ctx, attr.Default))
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
			var applies bool
			to.list, applies = constraint.TransformAll(to.list, rule.Transform, t)
			if !applies {
				return typeList{}
			}
		}
		return to
	}
	recent := &b.recent[d.rule]
	slot := &recent[int(from.each.ID())%len(recent)]
	if known := slot.Load(); known != nil && known.from == from.each {
		return known.to
	}
	var to typeList
	to.list, _ = constraint.TransformAll(nil, rule.Transform, from.each)
	if len(to.list) == 1 {
		to = typeList{each: to.list[0]}
	}
	slot.Store(&transformed{from.each, to})
	return to
}
