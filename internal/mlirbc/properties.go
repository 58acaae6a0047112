package mlirbc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A propertyLayout lists what an op's entry of properties holds, in order. The entry has no names, so its definition decides.
type propertyLayout struct {
	// attrs are references to attributes, sorted by name.
	attrs []*ods.Attribute
	// native are the properties that are no attributes, as they are declared.
	native   []*ods.Attribute
	segments []segmentSizes
}

type segmentSizes struct {
	name   string
	groups int
}

func layoutOf(def *ods.Op, version uint64) propertyLayout {
	var l propertyLayout
	for i := range def.Attrs {
		if attr := &def.Attrs[i]; attr.Property {
			l.native = append(l.native, attr)
		} else {
			l.attrs = append(l.attrs, attr)
		}
	}
	if def.Traits.Has(ods.AttrSizedOperandSegments) {
		l.segments = append(l.segments, segmentSizes{ods.OperandSegmentSizes, len(def.Operands)})
	}
	if def.Traits.Has(ods.AttrSizedResultSegments) {
		l.segments = append(l.segments, segmentSizes{ods.ResultSegmentSizes, len(def.Results)})
	}
	if version < withPackedSegments {
		for _, sizes := range l.segments {
			l.attrs = append(l.attrs, &ods.Attribute{Name: sizes.name})
		}
		l.segments = nil
	}
	slices.SortFunc(l.attrs, func(a, b *ods.Attribute) int { return strings.Compare(a.Name, b.Name) })
	return l
}

func mayBeAbsent(attr *ods.Attribute) bool {
	return attr.Optional || attr.Default != nil || attr.Kind == ods.AttrUnit
}

// A nativeKind is how a native property is encoded.
type nativeKind uint8

const (
	unknownNative nativeKind = iota
	unitNative               // a byte, shown as unit or false
	boolNative               // a byte
	stringNative             // the index of a string
	integerNative            // a varint, which may name an enum's case
	maybeNative              // a byte that says whether an element follows, shown as an array
	arrayNative              // a count, and the elements
)

// nativeKindOf also returns the element of an optional or an array.
func nativeKindOf(attr *ods.Attribute) (nativeKind, *ods.Attribute) {
	switch {
	case attr.Kind == ods.AttrUnit:
		return unitNative, nil
	case attr.Kind == ods.AttrMaybe:
		return maybeNative, cmp.Or(attr.Element, &ods.Attribute{ValueType: attr.ValueType})
	case attr.Element != nil:
		return arrayNative, attr.Element
	case attr.ValueType != nil:
		return integerNative, nil
	case attr.Constraint != nil && attr.Constraint.Class == "BoolAttr":
		return boolNative, nil
	case attr.Constraint != nil && attr.Constraint.Class == "StringAttr":
		return stringNative, nil
	}
	return unknownNative, nil
}

func (d decoder) native(attr *ods.Attribute) *store.Attr {
	switch kind, elem := nativeKindOf(attr); kind {
	case unitNative:
		if d.bool() {
			return d.ctx.Unit
		}
		return d.ctx.False
	case boolNative:
		return d.ctx.Bool(d.bool())
	case stringNative:
		return d.ctx.String(d.str())
	case integerNative:
		value := d.uint()
		d.checkCase(attr.Enum, value)
		return d.ctx.Int(constraint.BuildType(d.ctx, attr.ValueType), int64(value))
	case maybeNative:
		if d.bool() {
			return d.ctx.Array(d.native(elem))
		}
		return d.ctx.Array()
	case arrayNative:
		array := d.ctx.Array(listOf(d.cursor, func() *store.Attr { return d.native(elem) })...)
		if attr.IsDenseArray {
			return d.ctx.IntArray(constraint.BuildType(d.ctx, elem.ValueType), array.IntValues()...)
		}
		return array
	}
	failf("the property '%s' has an encoding that only its C++ knows; %s", attr.Name, getText)
	return nil
}

// checkCase accepts anything if enum is nil.
func (d decoder) checkCase(enum *ods.Enum, value uint64) {
	if enum == nil {
		return
	}
	if _, ok := enum.Text(value); !ok {
		d.damagedf("%d is no case of %s", value, enum.Name)
	}
}

// segmentSizes reads either every size, or those that are not zero, each shifted above its index.
func (d decoder) segmentSizes(groups int) *store.Attr {
	sizes := make([]int64, groups)
	count, isSparse := d.flagged()
	if count > uint64(groups) || !isSparse && count < uint64(groups) {
		d.damagedf("expected %d segment sizes, but found %d", groups, count)
	}
	var indexWidth uint64
	if isSparse && count > 0 {
		indexWidth = d.uint()
	}
	for i := range count {
		size := d.uint()
		if isSparse {
			i = size & (1<<indexWidth - 1)
			size >>= indexWidth
		}
		sizes[d.checkIndex(i, groups, "segment")] = int64(d.checkIndex(size, 1<<31, "segment size"))
	}
	return d.ctx.IntArray(d.ctx.I32, sizes...)
}

func (d decoder) propertyEntries(l propertyLayout) []store.NamedAttr {
	entries := make([]store.NamedAttr, 0, len(l.attrs)+len(l.native)+len(l.segments))
	for _, attr := range l.attrs {
		if !mayBeAbsent(attr) {
			entries = append(entries, store.NamedAttr{Name: attr.Name, Value: d.attr()})
		} else if value := d.optionalAttr(); value != nil {
			entries = append(entries, store.NamedAttr{Name: attr.Name, Value: value})
		}
	}
	for _, attr := range l.native {
		entries = append(entries, store.NamedAttr{Name: attr.Name, Value: d.native(attr)})
	}
	for _, sizes := range l.segments {
		entries = append(entries, store.NamedAttr{Name: sizes.name, Value: d.segmentSizes(sizes.groups)})
	}
	d.expectEnd("the entry")
	return entries
}

func (e encoder) propertyEntries(l propertyLayout, dict *store.Attr) {
	required := func(name string) *store.Attr {
		value := dict.Get(name)
		if value == nil {
			failf("'%s' cannot be written as bytecode without its property '%s'", e.current.Name().Text, name)
		}
		return value
	}
	for _, attr := range l.attrs {
		if mayBeAbsent(attr) {
			e.optionalAttr(dict.Get(attr.Name))
		} else {
			e.attr(required(attr.Name))
		}
	}
	for _, attr := range l.native {
		if !e.native(attr, required(attr.Name)) {
			failf("the property '%s' of '%s' has no known encoding for %s", attr.Name, e.current.Name().Text, dict.Get(attr.Name).Brief())
		}
	}
	for _, sizes := range l.segments {
		e.flagged(uint64(sizes.groups), false)
		for _, size := range required(sizes.name).IntValues() {
			e.uint(uint64(size))
		}
	}
}

// native reports whether the value is one that the property's encoding can hold.
func (e encoder) native(attr *ods.Attribute, value *store.Attr) bool {
	kind, elem := nativeKindOf(attr)
	switch kind {
	case unitNative, boolNative:
		e.bool(value != e.ctx.False)
		return value == e.ctx.Unit || value.IsIntOf(e.ctx.I1)
	case stringNative:
		e.str(value.Text)
		return value.Kind == store.StringAttr
	case integerNative:
		e.uint(uint64(value.Int))
		return value.Kind == store.IntegerAttr && value.Big == nil
	case maybeNative:
		e.bool(value.Len() > 0)
	case arrayNative:
		e.count(value.Len())
	default:
		return false
	}
	fits := (value.Kind == store.ArrayAttr || value.Kind == store.DenseArrayAttr) && (kind == arrayNative || value.Len() <= 1)
	for i := 0; fits && i < value.Len(); i++ {
		fits = e.native(elem, builtin.Element(value, i))
	}
	return fits
}
