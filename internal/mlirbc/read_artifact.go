package mlirbc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (r *reader) isArtifact() bool { return r.m.Binary.ArtifactVersion != 0 }

// noteArtifact tells a portable artifact by its producer or, since early ones name no version there, by its types.
// A tool that lacks VHLO stores those as text, and its file is then no artifact.
func (r *reader) noteArtifact() {
	isVersioned := func(e entry[store.Type]) bool { return e.isBinary && r.dialects[e.dialect] == vhloDialect }
	version := vhlo.VersionOf(r.m.Binary.Producer)
	if version == 0 && slices.ContainsFunc(r.types, isVersioned) {
		version = vhlo.FirstWithContainer(r.version)
		r.infersVersion = true
	}
	if version != 0 {
		r.m.Binary.ArtifactVersion = int(version)
		r.ctx.GenericDialects = nil
	}
}

// noteSince takes an artifact that names no version to be for the first that has all of its contents.
func (r *reader) noteSince(since vhlo.Version) {
	if r.infersVersion {
		r.m.Binary.ArtifactVersion = max(r.m.Binary.ArtifactVersion, int(since))
	}
}

// versionedAttr returns the attribute that a VHLO one stands for, or nil for an unknown code.
func (d decoder) versionedAttr(code uint64) *store.Attr {
	for _, twin := range attrTwins {
		if twin.vhlo == code {
			return d.builtinAttr(twin.builtin)
		}
	}
	switch code {
	case vhloBool:
		return d.ctx.Bool(d.checkIndex(d.uint(), 2, "truth value") == 1)
	case vhloAPIChoice:
		return d.ctx.Int(d.ctx.I32, int64(d.checkIndex(d.uint(), 1<<31, "API")))
	}
	d.noteSince(vhloAttrSince(code))
	return d.dialectAttr(vhloLayouts, code)
}

// versionedType is like versionedAttr.
func (d decoder) versionedType(code uint64) *store.Type {
	if code >= uint64(len(vhloTypes)) {
		return nil
	}
	for _, twin := range typeTwins {
		if twin.vhlo == code {
			return d.builtinType(twin.builtin)
		}
	}
	d.noteSince(vhloTypes[code].since)
	switch code {
	case vhloQuantized:
		return d.quantType(uniformCode)
	case vhloPerAxis:
		return d.quantType(perAxisCode)
	case vhloBuffer:
		return d.checkedType(&store.Type{Kind: store.MemRefType, Shape: d.intList(), Elem: d.typ()})
	case vhloFuture:
		return d.future()
	}
	return parseEntry(vhloTypes[code].text, d.text.ParseType)
}

func (d decoder) versionedProperties(op *vhlo.Op) []store.NamedAttr {
	fields := make([]store.NamedAttr, len(op.Fields))
	for i, name := range op.Fields {
		fields[i] = store.NamedAttr{Name: name, Value: d.attr()}
	}
	d.expectEnd("the properties of '" + op.Name + "'")
	return fields
}

// stableAttrs returns the attributes of the op that a VHLO op stands for.
func (d decoder) stableAttrs(row *opName, given []store.NamedAttr) opAttrs {
	for _, entry := range given {
		d.spend(referenceSize + len(entry.Name) + len(entry.Value.Text))
	}
	attrs, err := row.versioned.ToStable(d.ctx, given, d.spendOn)
	d.check(err)
	return opAttrs{dict: d.ctx.Dict(attrs)}
}

// dropCasts removes the conversions between VHLO types and builtin ones, which are now from a type to itself.
func (r *reader) dropCasts() {
	for _, cast := range r.casts {
		if cast.NumOperands() != 1 || cast.NumResults() != 1 || cast.NumRegions() > 0 {
			continue
		}
		if from, to := cast.Operand(0), cast.Result(0); from != to && from.Type() == to.Type() {
			for range to.Uses() {
				r.spend(referenceSize) // a chain of casts would move the same uses again and again
			}
			r.editor.ReplaceUses(to, from)
			r.editor.Erase(cast)
		}
	}
}
