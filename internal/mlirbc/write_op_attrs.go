package mlirbc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opKey holds the IDs that decide how the name and attributes of an op are written.
type opKey struct{ name, dict, props uint32 }

// writtenAttrs holds the indexes of an op's name, dictionary and properties. mask says which of the last two it has.
type writtenAttrs struct {
	name, dict, properties uint64
	mask                   byte
}

func (w *writer) attrsOf(op store.Op, form form) writtenAttrs {
	dict, props := op.Attrs(), op.Props()
	if written, ok := op.Written(); ok {
		dict, props = written.Attrs, written.Props
	} else if implied := w.hooks.Of(op).GenericAttrs; implied != nil {
		dict = implied(op)
	}
	var versioned *vhlo.Op
	if form == versionedForm { // for each op, since its types and operands may be what the version lacks
		var err error
		versioned, err = vhlo.For(op, w.target)
		check(err)
	}
	key := opKey{op.NameID(), dict.ID(), props.ID()}
	attrs, isKnown := w.known[key]
	if isKnown {
		return attrs
	}
	if versioned != nil {
		attrs = w.versionedAttrs(versioned, w.joinByName(op.Attrs(), props))
	} else {
		attrs = w.plainAttrs(op, dict, props)
	}
	w.known[key] = attrs
	return attrs
}

// plainAttrs puts all that it can in the op's dictionary. A reader moves the inherent attributes out of there by their
// names, so it need not have our revision of the definition, and would misread them if they were stored as one attribute.
func (w *writer) plainAttrs(op store.Op, dict, props *store.Attr) writtenAttrs {
	name := op.Name()
	if !isText(name.Text) {
		failf("bytecode cannot hold %s as the name of an op", syntax.Quote(name.Text))
	}
	if w.target != 0 && name.Text != moduleName {
		w.checkMixedIn(name.Dialect, "'"+name.Text+"'")
	}
	entry := encoder{writer: w, output: &output{}}
	switch def := cmp.Or(name.Def, w.ctx.Defs().Op(name.Text)); { // an op that does not fit its definition has none
	case def != nil && hasNativeProperties(def):
		if name.Def == nil {
			failf("'%s' does not fit its definition, so its properties cannot be written as bytecode", name.Text)
		}
		entry.propertyEntries(layoutOf(def, w.version), dict)
		dict = w.ctx.Dict(discardableOf(def, dict))
	case props != nil && (def == nil || props.Kind != store.DictAttr):
		entry.attr(props) // as upstream does for an op that it does not know
		props = nil
	}
	isRegistered := name.Def != nil && !slices.Contains(w.ctx.GenericDialects, name.Dialect)
	return w.attrIndexes(writtenName{name.Text, isRegistered}, w.joinByName(dict, props), plainForm, entry.output)
}

// joinByName returns the dictionary of the op at hand with its properties, which may be nil, added.
func (w *writer) joinByName(dict, props *store.Attr) *store.Attr {
	if props == nil {
		return dict
	}
	for _, entry := range props.Entries {
		if other := dict.Get(entry.Name); other != nil && other != entry.Value {
			failf("bytecode cannot hold both the property and the attribute %s of '%s'", syntax.Quote(entry.Name), w.current.Name().Text)
		}
	}
	return w.ctx.Dict(slices.Concat(dict.Entries, props.Entries))
}

func discardableOf(def *ods.Op, dict *store.Attr) (entries []store.NamedAttr) {
	for _, entry := range dict.Entries {
		if !def.IsInherent(entry.Name) {
			entries = append(entries, store.NamedAttr{Name: strings.TrimSuffix(entry.Name, store.Shadowed), Value: entry.Value})
		}
	}
	return entries
}

func hasNativeProperties(def *ods.Op) bool {
	for i := range def.Attrs { // they are too large to copy
		if def.Attrs[i].Property {
			return true
		}
	}
	return false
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
