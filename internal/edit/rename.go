package edit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Rename gives an op another name, and returns the op that has it. An op of a loaded dialect that gets a new name in that
// dialect takes its definition along, since the user is about to rename that too. Any other op is replaced.
func (b *Builder) Rename(op store.Op, name string) (store.Op, error) {
	if err := cmp.Or(checkChangeable(op, "name"), checkRemovable(op)); err != nil {
		return store.Op{}, err
	}
	renamed := op.Context().OpName(name)
	if !isLoaded(op.Def()) || renamed.Def != nil || renamed.Dialect != op.Name().Dialect || !isBareName(name) {
		return b.replaceWithName(op, renamed)
	}
	b.editor.SetName(op, op.Context().RenamedName(op.Name(), ods.Renaming{To: name}))
	return op, nil
}

func isLoaded(def *ods.Op) bool { return def != nil && def.Span.Source != nil }

// isBareName reports whether custom syntax can start with the name.
func isBareName(name string) bool { return syntax.IsIdentifier(name) && strings.Contains(name, ".") }

// replaceWithName replaces an op, where it stands, with one that has another name. What only followed from the old name is
// left behind: defaults and segment sizes that the new op does not take, and the body if the new name implies its own.
func (b *Builder) replaceWithName(old store.Op, name *store.OpName) (store.Op, error) {
	state := stateOf(old)
	state.Name = name
	state.Attrs, state.Props = attrsUnder(old, state.Name.Def)
	keptRegions := old.NumRegions()
	if state.Name != old.Name() && syntax.DialectsOf(old.Context()).Op(name.Text).Complete != nil {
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
	renamed.Set(store.Renamed)
	return renamed, b.Replace(old, renamed.Results().AppendTo(nil))
}

// RenameAttr gives an attribute or property another name, if the op has it. A loaded definition that declares the attribute
// follows the change. A built-in one cannot, since its hooks know the old name, and the op is then left with none.
func (b *Builder) RenameAttr(op store.Op, from, to string) error {
	if err := checkChangeable(op, "attributes"); err != nil || op.Attr(from) == nil || from == to {
		return err
	}
	if op.Attr(to) != nil {
		return fmt.Errorf("'%s' already has an attribute '%s'", op.Name().Text, to)
	}
	name, attrs, props := op.Name(), op.Attrs(), op.Props()
	switch def := op.Def(); {
	case def == nil || !def.IsInherent(from) || def.IsInherent(to):
	case isLoaded(def) && def.Attr(from) != nil:
		name = op.Context().RenamedName(name, ods.Renaming{Attr: from, To: to})
	default:
		name = op.Context().UnregisteredName(name.Text)
		attrs, props = attrsUnder(op, nil)
	}
	b.editor.Redefine(op, name, renameEntry(attrs, from, to), renameEntry(props, from, to))
	if op.NumRegions() > 0 && op.Def() != nil && op.Def().Attr(to) != nil {
		return b.RebuildImplied(op)
	}
	return nil
}

func renameEntry(dict *store.Attr, from, to string) *store.Attr {
	if value := dict.Get(from); value != nil {
		return dict.With(from, nil).With(to, value)
	}
	return dict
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
