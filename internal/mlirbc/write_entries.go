package mlirbc

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A form is one of the ways in which a type or attribute can be encoded.
type form uint8

const (
	plainForm     form = iota
	versionedForm      // as VHLO
	opDictForm         // a builtin dictionary of versioned attributes
	numForms
)

// An entryTable holds the types, or the attributes, that have been referred to. They are encoded in that order.
type entryTable[T store.Type | store.Attr] struct {
	// indexes holds one more than each entry's index, by its ID.
	indexes [numForms]store.SideTable[uint32]
	count   uint32
	waiting []waitingEntry[T]

	data output
	// groups holds the sizes of the entries that have been encoded, in runs of one dialect.
	groups []sizeGroup
	sizes  output
}

type waitingEntry[T store.Type | store.Attr] struct {
	value *T
	form  form
}

type sizeGroup struct {
	dialect string
	count   int
	end     int // in entryTable.sizes
}

// An entryID names an entry that is being encoded by its place in the data of its table.
type entryID struct {
	data *output
	at   int
}

func (t *entryTable[T]) indexOf(value *T, id uint32, form form) uint64 {
	index := t.indexes[form].At(id)
	if *index == 0 {
		*index = uint32(t.add(value, form)) + 1
	}
	return uint64(*index - 1)
}

func (t *entryTable[T]) add(value *T, form form) (index uint64) {
	t.count++
	t.waiting = append(t.waiting, waitingEntry[T]{value, form})
	return uint64(t.count - 1)
}

func (w *writer) attrIndex(a *store.Attr, form form) uint64 { return w.attrs.indexOf(a, a.ID(), form) }
func (w *writer) typeIndex(t *store.Type, form form) uint64 { return w.types.indexOf(t, t.ID(), form) }

// An encoder writes the fields of one entry.
type encoder struct {
	*writer
	*output
	// form is that of the entries which it refers to.
	form form
	id   entryID
}

// encodeEntries encodes what has been referred to since the last call, and all that this refers to.
func (w *writer) encodeEntries() {
	for len(w.attrs.waiting)+len(w.types.waiting) > 0 {
		encodeWaiting(w, &w.attrs, encoder.attrEntry)
		encodeWaiting(w, &w.types, encoder.typeEntry)
	}
}

func encodeWaiting[T store.Type | store.Attr](w *writer, t *entryTable[T], encode func(encoder, *T) (dialect string, isBinary bool)) {
	for i := 0; i < len(t.waiting); i++ { // the list grows meanwhile
		start := t.data.len()
		dialect, isBinary := encode(encoder{w, &t.data, t.waiting[i].form, entryID{&t.data, start}}, t.waiting[i].value)
		t.sizes.flagged(uint64(t.data.len()-start), isBinary)
		if len(t.groups) == 0 || t.groups[len(t.groups)-1].dialect != dialect {
			t.groups = append(t.groups, sizeGroup{dialect: dialect})
		}
		group := &t.groups[len(t.groups)-1]
		group.count++
		group.end = t.sizes.len()
	}
	t.waiting = t.waiting[:0]
}

func (w *writer) entrySections() (sizes, data *output) {
	sizes, data = &output{}, &w.attrs.data
	sizes.uint(uint64(w.attrs.count))
	sizes.uint(uint64(w.types.count))
	w.appendGroups(sizes, w.attrs.groups, w.attrs.sizes.buf)
	w.appendGroups(sizes, w.types.groups, w.types.sizes.buf)
	data.append(&w.types.data)
	return sizes, data
}

func (w *writer) appendGroups(out *output, groups []sizeGroup, sizes []byte) {
	start := 0
	for _, group := range groups {
		out.uint(w.dialects.index(group.dialect))
		out.count(group.count)
		out.buf = append(out.buf, sizes[start:group.end]...)
		start = group.end
	}
}

func (e encoder) attrEntry(a *store.Attr) (dialect string, isBinary bool) {
	if e.form == versionedForm {
		if e.versionedAttr(a) {
			return vhloDialect, true
		}
		e.form = plainForm
	}
	switch a.Kind {
	case store.OpaqueAttr:
		dialect = a.Name
	case store.DialectAttr:
		dialect = ods.DialectOf(a.Name)
		// Text can be read by those who lack the dialect. LLVM's must be binary, since it shares distinct attributes.
		isBinary = (dialect == "llvm" || e.target != 0) && e.dialectAttr(layoutsOf(dialect), a)
	default:
		dialect = builtinDialect
		isBinary = e.builtinAttr(a)
	}
	if !isBinary {
		e.text.write(e, func() { e.text.Attr(a) })
	}
	return dialect, isBinary
}

func (e encoder) typeEntry(t *store.Type) (dialect string, isBinary bool) {
	if e.form == versionedForm {
		if e.versionedType(t) {
			return vhloDialect, true
		}
		e.form = plainForm
	}
	if t.Kind == store.DialectType || t.Kind == store.OpaqueType {
		dialect = ods.DialectOf(t.Name)
	} else {
		dialect = builtinDialect
		isBinary = e.builtinType(t)
	}
	if !isBinary {
		e.text.write(e, func() { e.text.Type(t) })
	}
	return dialect, isBinary
}

func (e encoder) attr(a *store.Attr) { e.uint(e.attrIndex(a, e.form)) }
func (e encoder) typ(t *store.Type)  { e.uint(e.typeIndex(t, e.form)) }
func (e encoder) str(text string)    { e.uint(e.strings.index(text)) }

func (e encoder) optionalAttr(a *store.Attr) {
	if a == nil {
		e.uint(0)
	} else {
		e.flagged(e.attrIndex(a, e.form), true)
	}
}

func (e encoder) attrList(attrs []*store.Attr) {
	e.count(len(attrs))
	for _, a := range attrs {
		e.attr(a)
	}
}

func (e encoder) typeList(types []*store.Type) {
	e.count(len(types))
	for _, t := range types {
		e.typ(t)
	}
}

func (e encoder) stringAttr(text string) {
	if e.latestString == nil || e.latestString.Text != text {
		e.latestString = e.stringAttrs[text]
	}
	if e.latestString == nil {
		e.latestString = e.ctx.String(text)
		e.stringAttrs[text] = e.latestString
	}
	e.attr(e.latestString)
}

// dialectAttr writes nothing, and returns false, unless one of the layouts can hold all of a.
func (e encoder) dialectAttr(layouts []layout, a *store.Attr) bool {
	for code, l := range layouts {
		if l.name == a.Name && holds(l, a) {
			e.count(code)
			for i, f := range l.fields {
				e.field(f, a.Elems[i])
			}
			return true
		}
	}
	return false
}

func holds(l layout, a *store.Attr) bool {
	def := a.Def()
	if def == nil || len(def.Params) != len(a.Elems) || len(a.Elems) < len(l.fields) {
		return false
	}
	for i, param := range a.Elems {
		if i >= len(l.fields) && param != emptyParam(a.Context(), &def.Params[i]) {
			return false
		}
		if i < len(l.fields) && param == nil && !l.fields[i].mayBeAbsent() {
			return false
		}
	}
	return true
}

// field is the reverse of decoder.field.
func (e encoder) field(f field, value *store.Attr) {
	isPresent := value != nil && (value.Len() > 0 || f != uintsIfAny && f != attrsIfAny)
	switch f {
	case attrIfTrue, uintsIfAny, attrsIfAny:
		e.bool(isPresent)
	case attrIfOne:
		e.uint(bit(isPresent))
	case attrOrNone, uintOrNone, intsField, attrsField:
		if !isPresent {
			e.uint(0)
		}
	}
	if !isPresent {
		return
	}
	switch f {
	case uintField:
		e.uint(uint64(value.Int))
	case uintOrNone:
		e.flagged(uint64(value.Int), true)
	case intField, floatField:
		e.int(value.Int)
	case boolField:
		e.bool(value.Int != 0)
	case stringField:
		e.str(value.Text)
	case typeField:
		e.typ(value.Value)
	case attrOrNone:
		e.optionalAttr(value)
	case intsField:
		e.ints(value.IntValues())
	case uintsIfAny:
		e.count(value.Len())
		for _, item := range value.Elems {
			e.uint(uint64(item.Int))
		}
	case attrsField:
		e.attrList(value.Elems)
	case attrsIfAny:
		e.count(value.Len())
		for _, item := range value.Elems {
			e.optionalAttr(item)
		}
	case symbolOrAttr:
		if value.Kind == store.SymbolRefAttr && len(value.Elems) == 0 {
			value = e.ctx.String(value.Text)
		}
		e.attr(value)
	default:
		e.attr(value)
	}
}
