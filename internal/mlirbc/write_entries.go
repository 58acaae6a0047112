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
	// sizes holds those of the encoded entries, in runs of one dialect. The latest run is kept apart until its length is known.
	sizes output
	run   struct {
		dialect string
		count   int
		sizes   output
	}
}

type waitingEntry[T store.Type | store.Attr] struct {
	value *T
	form  form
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

// An encoder writes the fields of a type, of an attribute or of an op's properties.
type encoder struct {
	*writer
	*output
	// form is that of the entries which it refers to.
	form form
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
		w.numEncoded++
		dialect, isBinary := encode(encoder{w, &t.data, t.waiting[i].form}, t.waiting[i].value)
		if dialect != t.run.dialect {
			t.endRun(w)
			t.run.dialect = dialect
		}
		t.run.count++
		t.run.sizes.flagged(uint64(t.data.len()-start), isBinary)
	}
	t.waiting = t.waiting[:0]
}

func (t *entryTable[T]) endRun(w *writer) {
	if t.run.count > 0 {
		t.sizes.uint(w.dialects.index(t.run.dialect))
		t.sizes.count(t.run.count)
		t.sizes.buf = append(t.sizes.buf, t.run.sizes.buf...)
		t.run.count, t.run.sizes.buf = 0, t.run.sizes.buf[:0]
	}
}

func (w *writer) entrySections() (sizes, data *output) {
	w.attrs.endRun(w)
	w.types.endRun(w)
	sizes, data = &output{}, &w.attrs.data
	sizes.uint(uint64(w.attrs.count))
	sizes.uint(uint64(w.types.count))
	sizes.append(&w.attrs.sizes)
	sizes.append(&w.types.sizes)
	data.append(&w.types.data)
	return sizes, data
}

func (e encoder) attrEntry(a *store.Attr) (dialect string, isBinary bool) {
	if e.form == versionedForm {
		if e.versionedAttr(a) {
			return vhloDialect, true
		}
		e.form = plainForm
	}
	dialect = dialectOfAttr(a)
	if a.Kind != store.DialectAttr {
		isBinary = e.builtinAttr(a)
	} else if dialect == "llvm" || e.target != 0 {
		// Text can be read by those who lack the dialect. LLVM's must be binary, since it shares distinct attributes.
		isBinary = e.dialectAttr(layoutsOf(dialect), a)
	}
	if !isBinary {
		e.text.write(e.output, a.Text, func() { e.text.Attr(a) })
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
	isBinary = e.builtinType(t)
	if !isBinary {
		e.text.write(e.output, t.Text, func() { e.text.Type(t) })
	}
	return dialectOfType(t), isBinary
}

func dialectOfAttr(a *store.Attr) string {
	if a.Kind == store.DialectAttr || a.Kind == store.OpaqueAttr {
		return ods.DialectOf(a.Name)
	}
	return builtinDialect
}

func dialectOfType(t *store.Type) string {
	if t.Kind == store.DialectType || t.Kind == store.OpaqueType {
		return ods.DialectOf(t.Name)
	}
	return builtinDialect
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
