package mlirbc

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opName is a row of the file's table of op names.
type opName struct {
	text string
	// wasRegistered is set if the writer knew the op, and so laid out its properties by its definition.
	wasRegistered bool
	// The rest is filled in when the name is first used.
	name      *store.OpName
	versioned *vhlo.Op // nil unless it is of that dialect, and name is then what it stands for
	layout    propertyLayout
	known     map[attrsKey]opAttrs
	fitting   []store.NamedAttr // the latest properties that were checked
}

// An attrsKey holds the indexes that, with its name, decide an op's attributes. Most ops share theirs with an earlier one.
type attrsKey struct{ dict, properties uint32 }

const absent = math.MaxUint32

// opAttrs holds the Attrs and Props of a store.OpState.
type opAttrs struct {
	dict, props *store.Attr
	// written is set for an op that stays in generic syntax, since the writer may not have known it.
	written *store.Written
}

// opAttrs reads the indexes that the mask says an op has.
func (d decoder) opAttrs(row *opName, mask byte) opAttrs {
	key := attrsKey{absent, absent}
	if mask&hasAttrs != 0 {
		key.dict = uint32(d.checkIndex(d.uint(), len(d.attrs), "attribute"))
	}
	if mask&hasProperties != 0 {
		key.properties = uint32(d.checkIndex(d.uint(), len(d.properties), "entry of properties"))
	}
	if row.name == nil {
		d.resolve(row)
	}
	attrs, isKnown := row.known[key]
	if !isKnown {
		attrs = d.newOpAttrs(row, key)
		row.known[key] = attrs
	}
	return attrs
}

// resolve fills in a row of the table of op names.
func (r *reader) resolve(row *opName) {
	name := row.text
	if r.isArtifact() && ods.DialectOf(name) == vhloDialect {
		row.versioned = vhlo.Named(name)
		if row.versioned == nil {
			failf("'%s' is from a version of StableHLO that is not known; export the model for an earlier one, or %s", name, getText)
		}
		r.noteSince(row.versioned.Since())
		name = row.versioned.StableName()
	}
	row.name = r.ctx.OpName(name)
	row.known = map[attrsKey]opAttrs{}
	if row.name.Def != nil {
		row.layout = layoutOf(row.name.Def, r.version)
	}
}

func (d decoder) newOpAttrs(row *opName, key attrsKey) opAttrs {
	dict := d.ctx.EmptyDict
	if key.dict != absent {
		dict = d.attrAt(uint64(key.dict))
		if dict.Kind != store.DictAttr {
			d.damagedf("expected a dictionary, but found %s", dict.Brief())
		}
	}

	var props *store.Attr
	var inherent, named []store.NamedAttr
	if key.properties != absent {
		entry := d.properties[key.properties]
		d.spendOn(entry.left())
		switch inside := (decoder{d.reader, &entry}); {
		case row.wasRegistered && row.versioned != nil:
			inherent = inside.versionedProperties(row.versioned)
		case row.wasRegistered:
			inherent = inside.definedProperties(row)
		default:
			props = inside.attr()
			inside.expectEnd("the properties of an op")
		}
	}
	if row.name.Def == nil && row.versioned == nil {
		return opAttrs{dict: dict, props: props}
	}
	if props != nil { // the writer did not know the op
		if props.Kind != store.DictAttr {
			failMisfit(row.name, "they are no dictionary")
		}
		named = props.Entries
	}
	if row.versioned != nil {
		return d.stableAttrs(row, slices.Concat(dict.Entries, inherent, named))
	}
	attrs := d.merge(row.name, dict, inherent, named)
	if slices.Contains(d.ctx.GenericDialects, row.name.Dialect) {
		attrs.written = &store.Written{Props: props, Attrs: dict, Meaning: attrs.dict}
	}
	return attrs
}

func (d decoder) definedProperties(row *opName) []store.NamedAttr {
	name, l := row.name, row.layout
	if name.Def == nil {
		failf("the properties of '%s' cannot be decoded without its definition; give that with --dialect, or %s", name.Text, getText)
	}
	if later := laterAttr(name.Text); later != "" && countVarints(*d.cursor) == len(l.attrs)-1 {
		// The entry is from before the op gained that attribute.
		l.attrs = slices.DeleteFunc(slices.Clone(l.attrs), func(attr *ods.Attribute) bool { return attr.Name == later })
	}
	d.propertiesOf = name
	entries := d.propertyEntries(l)
	checkFit(row, entries)
	return entries
}

// checkFit tells an entry from another revision: where a field has been added or removed, the others tend to land on
// attributes that they do not fit. Most are as in the op before, and so need no check.
func checkFit(row *opName, entries []store.NamedAttr) {
	for i, entry := range entries {
		if i < len(row.fitting) && entry == row.fitting[i] {
			continue
		}
		attr := row.name.Def.Attr(entry.Name)
		if attr != nil && !attr.Property && constraint.OnAttr(attr.Constraint, entry.Value) == constraint.False {
			failMisfit(row.name, "'"+entry.Name+"' would be "+entry.Value.Brief())
		}
	}
	row.fitting = entries
}

// laterAttr returns the attribute that an op is known to have gained since its first release, or "".
func laterAttr(op string) string {
	switch op {
	case "chlo.scan":
		return "scan_dim_size"
	case "chlo.top_k":
		return "is_stable"
	case "sdy.all_reduce", "sdy.reduce_scatter":
		return "reduction_op"
	}
	return vhlo.LaterAttr(op)
}

func countVarints(c cursor) (count int) {
	for ; c.left() > 0; count++ {
		c.uint()
	}
	return count
}

func failMisfit(op *store.OpName, reason string) {
	failf("the properties of '%s' do not fit its definition (%s), so the bytecode is damaged or from another revision; "+
		"give that revision's definitions with --dialect, or %s", op.Text, reason, getText)
}

// merge puts all the attributes of a defined op in one dictionary, as the parser does for generic syntax.
// inherent was laid out by the definition. named is from a writer that lacked it, and so may hold anything.
func (d decoder) merge(name *store.OpName, dict *store.Attr, inherent, named []store.NamedAttr) opAttrs {
	defaults := constraint.Defaults(d.ctx, name).Entries
	entries := append(make([]store.NamedAttr, 0, len(defaults)+len(dict.Entries)+len(inherent)), defaults...)
	for _, entry := range dict.Entries {
		entry.Name = syntax.DiscardableName(name.Def, name.Def.CurrentName(entry.Name))
		entries = append(entries, entry)
	}
	entries = append(entries, inherent...)
	var foreign []store.NamedAttr
	for _, entry := range named {
		if current := name.Def.CurrentName(entry.Name); name.Def.IsInherent(current) {
			entries = append(entries, store.NamedAttr{Name: current, Value: entry.Value})
		} else {
			foreign = append(foreign, entry)
		}
	}
	d.spendOnEntries(entries)
	d.spendOnEntries(foreign)
	if foreign == nil {
		return opAttrs{dict: d.ctx.Dict(entries)}
	}
	return opAttrs{dict: d.ctx.Dict(entries), props: d.ctx.Dict(foreign)}
}

func (r *reader) spendOnEntries(entries []store.NamedAttr) {
	for _, entry := range entries {
		r.spend(referenceSize + len(entry.Name))
	}
}
