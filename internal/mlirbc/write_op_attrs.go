package mlirbc

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An opKey holds the IDs that decide how the name and attributes of an op with no Props are written.
type opKey struct{ name, attrs uint32 }

// writtenAttrs holds the indexes of an op's name, dictionary and properties. mask says which of the last two it has.
type writtenAttrs struct {
	name, dict, properties uint64
	mask                   byte
}

func (w *writer) attrsOf(op store.Op, form form) writtenAttrs {
	dict := op.Attrs()
	if implied := w.hooks.Of(op).GenericAttrs; implied != nil {
		dict = implied(op)
	}
	if written, ok := op.Written(); ok {
		dict = written.Attrs
		if written.Props != nil {
			dict = w.ctx.Dict(slices.Concat(dict.Entries, written.Props.Entries))
		}
	}
	if w.target != 0 {
		w.checkInArtifact(op)
	}
	key := opKey{op.NameID(), dict.ID()}
	attrs, isKnown := w.known[key]
	if isKnown && op.Props() == nil {
		return attrs
	}
	if form == versionedForm {
		attrs = w.versionedAttrs(op)
	} else {
		attrs = w.plainAttrs(op, dict)
	}
	if op.Props() == nil {
		w.known[key] = attrs
	}
	return attrs
}

// plainAttrs puts all that it can in the op's dictionary. A reader moves the inherent attributes out of there by their
// names, so it need not have our revision of the definition.
func (w *writer) plainAttrs(op store.Op, dict *store.Attr) writtenAttrs {
	def := op.Def()
	if def == nil {
		return w.unregisteredAttrs(op, dict)
	}

	name := writtenName{op.Name().Text, !slices.Contains(w.ctx.GenericDialects, op.Name().Dialect)}
	if op.Props() == nil && !hasNativeProperties(def) {
		return w.attrIndexes(name, dict, plainForm, &output{})
	}

	entry := encoder{writer: w, output: &output{}}
	entries := slices.Clone(dict.Entries)
	if op.Props() != nil {
		entries = append(entries, op.Props().Entries...)
	}
	if hasNativeProperties(def) {
		entry.propertyEntries(layoutOf(def, w.version), dict)
		entries = slices.DeleteFunc(entries, func(e store.NamedAttr) bool { return def.IsInherent(e.Name) })
		for i := range entries {
			entries[i].Name = strings.TrimSuffix(entries[i].Name, store.Shadowed)
		}
	}
	return w.attrIndexes(name, w.ctx.Dict(entries), plainForm, entry.output)
}

func hasNativeProperties(def *ods.Op) bool {
	for i := range def.Attrs { // they are too large to copy
		if def.Attrs[i].Property {
			return true
		}
	}
	return false
}

// unregisteredAttrs writes an op's properties as one attribute, as upstream does. A reader that knows the op would
// misread that, so those of an op that only fails to fit its definition go in the dictionary.
func (w *writer) unregisteredAttrs(op store.Op, dict *store.Attr) writtenAttrs {
	name, props := op.Name().Text, op.Props()
	entry := encoder{writer: w, output: &output{}}
	switch def := w.ctx.Defs().Op(name); {
	case def != nil && hasNativeProperties(def):
		failf("'%s' does not fit its definition, so its properties cannot be written as bytecode", name)
	case def != nil && props.IsKind(store.DictAttr):
		count := len(dict.Entries) + len(props.Entries)
		dict = w.ctx.Dict(slices.Concat(dict.Entries, props.Entries))
		if len(dict.Entries) < count {
			failf("'%s' does not fit its definition, so bytecode cannot hold a property and an attribute of one name", name)
		}
	case props != nil:
		entry.attr(props)
	}
	return w.attrIndexes(writtenName{text: name}, dict, plainForm, entry.output)
}

func (w *writer) attrIndexes(name writtenName, dict *store.Attr, form form, properties *output) writtenAttrs {
	attrs := writtenAttrs{name: w.opNames.index(name)}
	if len(dict.Entries) > 0 {
		attrs.mask |= hasAttrs
		attrs.dict = w.attrIndex(dict, form)
	}
	if properties.len() > 0 {
		if w.version < withProperties {
			failf("version %d of the bytecode cannot hold the properties of '%s'", w.version, name.text)
		}
		attrs.mask |= hasProperties
		attrs.properties = w.properties.index(string(properties.buf))
	}
	return attrs
}
