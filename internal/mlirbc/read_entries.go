package mlirbc

import (
	"math"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An entry is a type or an attribute of the file. It is decoded when it is first referred to.
type entry[T store.Type | store.Attr] struct {
	value      *T
	start, end uint32
	dialect    uint32
	isBinary   bool
	isOpen     bool // set while it is being decoded
}

// maxEntryDepth caps how deeply entries refer to one another, since they are decoded and printed by recursion.
// The debug information of SQLite goes about 3,000 deep.
const maxEntryDepth = 100_000

func (r *reader) readEntrySizes(sizes, data *cursor) {
	numAttrs, numTypes := sizes.count(), sizes.count()
	r.entryData = data.data
	r.attrs = readSizes[store.Attr](r, sizes, data, numAttrs)
	r.types = readSizes[store.Type](r, sizes, data, numTypes)
	sizes.expectEnd("the table of types and attributes")
}

func readSizes[T store.Type | store.Attr](r *reader, sizes, data *cursor, count int) []entry[T] {
	entries := make([]entry[T], 0, count)
	for len(entries) < count {
		dialect := sizes.checkIndex(sizes.uint(), len(r.dialects), "dialect")
		group := sizes.count()
		if group > count-len(entries) {
			sizes.damagedf("there are more types or attributes than the table says")
		}
		for range group {
			size, isBinary := sizes.flagged()
			c := data.cut(size)
			entries = append(entries, entry[T]{start: uint32(c.at), end: uint32(data.at), dialect: uint32(dialect), isBinary: isBinary})
		}
	}
	return entries
}

// A decoder reads a stretch of the file that refers to its tables.
type decoder struct {
	*reader
	*cursor
}

func (d decoder) attrAt(i uint64) *store.Attr {
	e := &d.attrs[d.checkIndex(i, len(d.attrs), "attribute")]
	if e.value == nil {
		e.value = decode(d.reader, e, decoder.binaryAttr, d.text.ParseAttr)
		d.checkExtent(store.Alias{Name: "#large", Attr: e.value})
	}
	return e.value
}

func (d decoder) typeAt(i uint64) *store.Type {
	e := &d.types[d.checkIndex(i, len(d.types), "type")]
	if e.value == nil {
		e.value = decode(d.reader, e, decoder.binaryType, d.text.ParseType)
		d.checkExtent(store.Alias{Name: "!large", Type: e.value})
	}
	return e.value
}

func decode[T store.Type | store.Attr](r *reader, e *entry[T], binary func(decoder, string, uint64) *T, parse func(string) *T) (value *T) {
	c := &cursor{data: r.entryData[:e.end], at: int(e.start)}
	if e.isOpen {
		c.damagedf("a type or attribute contains itself")
	}
	e.isOpen = true
	r.entryDepth++
	checkDepth(r.entryDepth)
	if e.isBinary {
		dialect, code := r.dialects[e.dialect], c.uint()
		value = binary(decoder{r, c}, dialect, code)
		if value == nil {
			failf("the bytecode holds a type or attribute of the '%s' dialect in an encoding (code %d) that is not known; %s", dialect, code, getText)
		}
	} else {
		value = parseEntry(c.untilNull(), parse)
	}
	c.expectEnd("a type or attribute")
	r.entryDepth--
	return value
}

func parseEntry[T store.Type | store.Attr](text string, parse func(string) *T) (value *T) {
	if fault := syntax.Catch(func() { value = parse(text) }); fault != nil {
		const longest = 80
		failf("cannot read the bytecode's type or attribute %.*q: %s", longest, text, strings.ToValidUTF8(fault.Message, "?"))
	}
	return value
}

func checkDepth(depth int) {
	if depth > maxEntryDepth {
		failf("a type or attribute is nested more than %d deep, which is the limit", maxEntryDepth)
	}
}

// checkExtent gives an alias to an entry that is too large to be written out at each use.
func (r *reader) checkExtent(alias store.Alias) {
	checkDepth(int(alias.Extent().FullDepth))
	if alias.IsLarge() && (alias.Type == nil || !alias.Type.Identified) {
		alias.Name += strconv.Itoa(len(r.m.Aliases))
		r.m.AddAlias(alias)
	}
}

func (d decoder) binaryAttr(dialect string, code uint64) *store.Attr {
	switch dialect {
	case builtinDialect:
		return d.builtinAttr(code)
	case vhloDialect:
		return d.versionedAttr(code)
	}
	return d.dialectAttr(layoutsOf(dialect), code)
}

func (d decoder) binaryType(dialect string, code uint64) *store.Type {
	switch dialect {
	case builtinDialect:
		return d.builtinType(code)
	case "quant":
		return d.quantType(code)
	case "stablehlo":
		return d.stablehloType(code)
	case vhloDialect:
		return d.versionedType(code)
	}
	return nil
}

const futureName = "stablehlo.future"

func (d decoder) stablehloType(code uint64) *store.Type {
	const tokenCode, futureCode = 0, 1
	switch code {
	case tokenCode:
		return d.ctx.DialectType("stablehlo.token")
	case futureCode:
		return d.future()
	}
	return nil
}

func (d decoder) future() *store.Type {
	return d.ctx.DialectType(futureName, d.ctx.Array(mapped.Slice(d.typeList(), d.ctx.TypeAttr)...))
}

func (d decoder) attr() *store.Attr { return d.attrAt(d.uint()) }
func (d decoder) typ() *store.Type  { return d.typeAt(d.uint()) }
func (d decoder) str() string       { return d.stringAt(d.uint()) }

func (d decoder) attrList() []*store.Attr { return listOf(d.cursor, d.attr) }
func (d decoder) typeList() []*store.Type { return listOf(d.cursor, d.typ) }
func (d decoder) intList() []int64        { return listOf(d.cursor, d.int) }

func (d decoder) optionalAttr() *store.Attr {
	if i, isPresent := d.flagged(); isPresent {
		return d.attrAt(i)
	}
	return nil
}

func (d decoder) attrOfKind(kind store.AttrKind, what string) *store.Attr {
	a := d.attr()
	if a.Kind != kind {
		d.damagedf("expected %s, but found %s", what, a.Brief())
	}
	return a
}

// stringAttr reads a reference to a string attribute, and returns its text.
func (d decoder) stringAttr() string {
	text := d.attrOfKind(store.StringAttr, "a string").Text
	d.spend(len(text))
	return text
}

func (d decoder) location() *store.Attr { return d.checkLocation(d.attr()) }

// opLocation is like location, but makes no attribute of a plain position.
func (d decoder) opLocation() store.Location {
	i := d.uint()
	e := &d.attrs[d.checkIndex(i, len(d.attrs), "attribute")]
	if e.value == nil && e.isBinary && d.dialects[e.dialect] == builtinDialect {
		c := cursor{data: d.entryData[:e.end], at: int(e.start)}
		if c.uint() == fileLocCode {
			file, line, column := d.attrAt(c.uint()), c.uint(), c.uint()
			if file.Kind == store.StringAttr && line > 0 && max(line, column) <= math.MaxUint32 && c.left() == 0 {
				return store.Location{Attr: file, Line: uint32(line), Column: uint32(column)}
			}
		}
	}
	return store.Location{Attr: d.checkLocation(d.attrAt(i))}
}

func (d decoder) checkLocation(a *store.Attr) *store.Attr {
	if !a.IsLocation() && a.Kind != store.OpaqueAttr {
		d.damagedf("expected a location, but found %s", a.Brief())
	}
	return a
}

func (d decoder) check(err error) {
	if err != nil {
		d.damagedf("%v", err)
	}
}
