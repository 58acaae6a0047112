package mlirbc

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opWriter holds what is needed while ops are written.
type opWriter struct {
	ops output
	// current is the op being written, for messages.
	current store.Op
	hooks   syntax.HookCache

	// valueNumbers and blockNumbers are indexed by ID.
	valueNumbers, blockNumbers []uint32
	// numValues counts the values of the open regions, from the innermost isolated one on.
	numValues uint32

	known    map[opKey]writtenAttrs
	operands []uint32

	// position is the latest one. Its attribute is not interned, and is encoded before the next op.
	position struct {
		store.Location
		attr  store.Attr
		index uint64
	}
}

// An opKey holds the IDs that decide how the name and attributes of an op with no Props are written.
type opKey struct{ name, attrs uint32 }

// writtenAttrs holds the indexes of an op's name, dictionary and properties. mask says which of the last two it has.
type writtenAttrs struct {
	name, dict, properties uint64
	mask                   byte
}

func (w *writer) writeTop() {
	w.known = map[opKey]writtenAttrs{}
	w.valueNumbers = make([]uint32, w.m.ValueLimit())
	w.blockNumbers = make([]uint32, w.m.BlockLimit())
	const usualOpSize = 12
	w.ops.buf = make([]byte, 0, usualOpSize*w.m.OpLimit())
	w.ops.flagged(1, false)
	w.op(w.top(), 0)
}

// top leaves out the module that reading put around a binary file's only op.
func (w *writer) top() store.Op {
	top := w.m.Top
	if w.m.Binary == nil || !top.Has(store.Implicit) || top.Attrs() != w.ctx.EmptyDict {
		return top
	}
	body := top.Region(0).Entry()
	if only := body.First(); only.Exists() && only == body.Last() && only.NumResults() == 0 {
		return only
	}
	return top
}

func (w *writer) region(region store.Region) {
	w.ops.count(region.NumBlocks())
	if region.IsEmpty() {
		return
	}
	outer := w.numValues
	w.number(region)
	w.ops.uint(uint64(w.numValues - outer))
	next := outer
	for block := range region.Blocks() {
		numOps := 0
		for op := range block.Ops() {
			numOps += 1 + w.countCasts(op)
		}
		w.ops.flagged(uint64(numOps), block.NumArgs() > 0)
		w.arguments(block)
		next += uint32(block.NumArgs())
		for op := range block.Ops() {
			w.op(op, next)
			next += uint32(w.countCasts(op) + op.NumResults())
		}
	}
	w.numValues = outer
}

// number numbers the blocks and values of a region, without those of the regions in it.
func (w *writer) number(region store.Region) {
	values := func(values store.Range) {
		for _, v := range values.All() {
			w.valueNumbers[v.ID()] = w.numValues
			w.numValues++
		}
	}
	numBlocks := uint32(0)
	for block := range region.Blocks() {
		w.blockNumbers[block.ID()] = numBlocks
		numBlocks++
		values(block.Args())
		for op := range block.Ops() {
			w.numValues += uint32(w.countCasts(op))
			values(op.Results())
		}
	}
}

func (w *writer) arguments(block store.Block) {
	if block.NumArgs() == 0 {
		return
	}
	w.current = block.Parent()
	out, form := &w.ops, w.formOf(block.Parent())
	out.count(block.NumArgs())
	for _, arg := range block.Args().All() {
		t, loc := w.typeIndex(arg.Type(), form), render.LocationOfArg(arg)
		hasLoc := loc.Kind != store.UnknownLoc || w.version < withOptionalArgLocs
		if w.version < withOptionalArgLocs {
			out.uint(t)
		} else {
			out.flagged(t, hasLoc)
		}
		if hasLoc {
			out.uint(w.attrIndex(loc, plainForm))
		}
	}
	if w.version >= withUseLists {
		out.byte(0)
	}
	w.encodeEntries()
}

// op writes an op. firstValue is the number that the next value of its region has.
func (w *writer) op(op store.Op, firstValue uint32) {
	w.current = op
	out, form := &w.ops, w.formOf(op)
	attrs, loc := w.attrsOf(op, form), w.locationIndex(op)
	w.operands = w.operands[:0]
	for _, v := range op.Operands().All() {
		number := w.valueNumbers[v.ID()]
		if w.needsCast(v, form) {
			w.cast(v, form, loc)
			number = firstValue
			firstValue++
		}
		w.operands = append(w.operands, number)
	}

	out.uint(attrs.name)
	out.byte(attrs.mask | partsOf(op))
	out.uint(loc)
	if attrs.mask&hasAttrs != 0 {
		out.uint(attrs.dict)
	}
	if attrs.mask&hasProperties != 0 {
		out.uint(attrs.properties)
	}
	list := func(n int, item func(int) uint64) {
		if n > 0 {
			out.count(n)
		}
		for i := range n {
			out.uint(item(i))
		}
	}
	list(op.NumResults(), func(i int) uint64 { return w.typeIndex(op.Result(i).Type(), form) })
	list(len(w.operands), func(i int) uint64 { return uint64(w.operands[i]) })
	list(op.NumSuccessors(), func(i int) uint64 { return uint64(w.blockNumbers[op.Successor(i).ID()]) })
	w.encodeEntries()
	if op.NumRegions() > 0 {
		w.regions(op)
	}
}

// locationIndex gives each position a new entry, unless the op before had the same.
func (w *writer) locationIndex(op store.Op) uint64 {
	position, isPosition := op.Position()
	if !isPosition {
		return w.attrIndex(render.LocationOf(op), plainForm)
	}
	if p := &w.position; position != p.Location {
		p.Location = position
		p.attr.Kind = store.FileLoc
		p.attr.Text = position.Attr.Text
		p.attr.Ints = append(p.attr.Ints[:0], int64(position.Line), int64(position.Column))
		p.index = w.attrs.add(&p.attr, plainForm)
	}
	return w.position.index
}

func partsOf(op store.Op) byte {
	return byte(hasResults*bit(op.NumResults() > 0) | hasOperands*bit(op.NumOperands() > 0) |
		hasSuccessors*bit(op.NumSuccessors() > 0) | hasRegions*bit(op.NumRegions() > 0))
}

func (w *writer) regions(op store.Op) {
	isIsolated, outer := op.HasTrait(ods.IsolatedFromAbove), w.numValues
	w.ops.flagged(uint64(op.NumRegions()), isIsolated)
	if isIsolated {
		w.numValues = 0
	}
	write := func() {
		for region := range op.Regions() {
			w.region(region)
		}
	}
	if isIsolated && w.version >= withNestedSections {
		w.ops.nestedSection(irSection, write)
	} else {
		write()
	}
	w.numValues = outer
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
