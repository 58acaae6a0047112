package edit

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Rename replaces an op, where it stands, with one that has another name. What only followed from the old name is left
// behind: defaults and segment sizes that the new op does not take, and the body if the new name implies its own.
func (b *Builder) Rename(old store.Op, name string) (store.Op, error) {
	if err := cmp.Or(checkChangeable(old, "name"), checkRemovable(old)); err != nil {
		return store.Op{}, err
	}
	state := stateOf(old)
	state.Name = old.Context().OpName(name)
	state.Attrs, state.Props = attrsUnder(old, state.Name.Def)
	keptRegions := old.NumRegions()
	if state.Name != old.Name() && syntax.DialectsOf(old.Context()).Op(name).Complete != nil {
		keptRegions = 0
	}
	for range keptRegions {
		state.Regions = append(state.Regions, b.editor.NewRegion())
	}

	b.Enter(store.Before(old))
	renamed, err := b.Create(&state, false)
	b.Leave()
	if err != nil {
		return store.Op{}, err
	}
	for i := range keptRegions {
		b.editor.TakeBlocks(renamed.Region(i), old.Region(i))
	}
	b.TakePlace(renamed, old)
	return renamed, b.Replace(old, renamed.Results().AppendTo(nil))
}

// attrsUnder sorts op's attributes as an op with another definition, or with none, keeps them: properties stay properties.
func attrsUnder(op store.Op, def *ods.Op) (attrs, props *store.Attr) {
	if def == nil && op.Def() == nil {
		return op.Attrs(), op.Props()
	}
	var properties, others []store.NamedAttr
	for _, entry := range op.AllAttrs().Entries {
		switch {
		case def != nil && isImplied(op, entry) && !accepts(def, entry):
		case def == nil && (op.Def().IsInherent(entry.Name) || op.Props().Get(entry.Name) != nil):
			properties = append(properties, entry)
		default:
			others = append(others, entry)
		}
	}
	if len(properties) > 0 {
		props = op.Context().Dict(properties)
	}
	return op.Context().Dict(others), props
}

// isImplied reports whether the op has the attribute without being given it: it is a default, or the segment sizes.
func isImplied(op store.Op, entry store.NamedAttr) bool {
	def := op.Def()
	if def == nil || !def.IsInherent(entry.Name) {
		return false
	}
	attr := def.Attr(entry.Name)
	return attr == nil || constraint.Defaults(op.Context(), op.Name()).Get(entry.Name) == entry.Value ||
		attr.Default != nil && constraint.BuildAttr(op.Context(), attr.Default) == entry.Value
}

func accepts(def *ods.Op, entry store.NamedAttr) bool {
	if attr := def.Attr(entry.Name); attr != nil {
		return constraint.OnAttr(attr.Constraint, entry.Value) != constraint.False
	}
	return def.IsInherent(entry.Name)
}
