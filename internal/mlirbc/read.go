package mlirbc

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/jaxexport"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A TextParser reads the types and attributes that a file holds as text. A fault panics with a *diag.Error.
type TextParser interface {
	ParseType(text string) *store.Type
	// ParseAttr makes each distinct attribute with Binary.NewDistinct, since its number holds only within the text.
	ParseAttr(text string) *store.Attr
}

// A reader holds the tables of one file.
type reader struct {
	m    *store.Module
	ctx  *store.Context
	text TextParser

	version uint64
	// infersVersion is set for a portable artifact that does not name its version of StableHLO.
	infersVersion bool
	// allowance is how many more bytes of work the reader will do on what the file shares by reference.
	allowance int

	strings    []string
	dialects   []string
	opNames    []opName
	entryData  string
	attrs      []entry[store.Attr]
	types      []entry[store.Type]
	properties []cursor
	// blobKeys holds the keys of the builtin resources by their handles, which count those of every dialect.
	blobKeys   map[uint64]string
	entryDepth int

	opReader
}

// Read returns the module in a file for which Is holds. It shares the file's bytes, and is not verified.
// The two functions are called for each module, of which an export may have several.
func Read(source diag.Span, newModule func(diag.Span) *store.Module, newParser func(*store.Module) TextParser) (*store.Module, *diag.Error) {
	file, whole := source.Text(), diag.At(diag.Position{File: source.Source.Name()}, "")
	if len(file) >= math.MaxUint32 {
		return nil, diag.Errorf(whole, "the file is 4 GiB or larger, which is past the limit")
	}
	files, isExport := []string{file}, !strings.HasPrefix(file, magic)
	if isExport {
		var err error
		files, err = jaxexport.Modules(file)
		if err != nil {
			return nil, diag.Errorf(whole, "%v", err)
		}
	}
	modules := make([]*store.Module, len(files))
	for i, file := range files {
		if !strings.HasPrefix(file, magic) {
			return nil, diag.Errorf(whole, "the module in this export is not bytecode; get its text with JAX's mlir_module()")
		}
		m := newModule(whole)
		m.Binary, m.WrittenAttrs = &store.Binary{}, map[uint32]store.Written{}
		m.ListsBools = true
		if fault := readModule(m, file, newParser(m)); fault != nil {
			return nil, fault
		}
		modules[i] = m
	}
	if isExport {
		joinExport(file, modules)
	}
	return modules[0], nil
}

func readModule(m *store.Module, file string, text TextParser) *diag.Error {
	// A real file needs a few times its size. One that refers to a large entry over and over would need its square.
	const allowancePerByte, leastAllowance = 256, 16 << 20
	r := &reader{m: m, ctx: m.Context, text: text, allowance: allowancePerByte*len(file) + leastAllowance}
	r.editor = m.Read()
	defer r.editor.Close()
	fault := syntax.Catch(func() { r.file(&cursor{data: file, at: len(magic)}) })
	if fault == nil {
		return nil
	}
	return diag.Errorf(m.Place(r.place), "%s", fault.Message)
}

// referenceSize is about what one part of an attribute takes in memory.
const referenceSize = 32

func (r *reader) spend(bytes int) {
	r.allowance -= bytes
	if r.allowance < 0 {
		failf("the bytecode refers to its large entries so often that it would take far more memory than its size accounts for")
	}
}

// spendOn is spend for so many parts of an attribute.
func (r *reader) spendOn(parts int) { r.spend(referenceSize * min(parts, r.allowance+1)) }

func (r *reader) file(c *cursor) {
	r.version = c.uint()
	if r.version > latestVersion {
		failf("this is MLIR bytecode of version %d, and only versions up to %d are known; %s", r.version, latestVersion, getText)
	}
	r.m.Binary.Producer = c.untilNull()

	var sections [numSections]cursor
	for c.left() > 0 {
		id, data := c.section()
		if id >= numSections || sections[id].data != "" {
			data.damagedf("a section of kind %d is unknown or repeated", id)
		}
		sections[id] = data
	}
	for id := range irSection + 1 {
		if sections[id].data == "" {
			c.damagedf("the section of kind %d is missing", id)
		}
	}
	r.readStrings(&sections[stringSection])
	decoder{r, &sections[dialectSection]}.readDialects()
	r.readEntrySizes(&sections[entrySizeSection], &sections[entrySection])
	r.noteArtifact()
	if c := &sections[propertySection]; c.left() > 0 {
		r.properties = listOf(c, func() cursor { return c.cut(c.uint()) })
		c.expectEnd("the table of properties")
	}
	decoder{r, &sections[resourceIndexSection]}.readResources(&sections[resourceSection])
	r.readTop(&sections[irSection])
}

// getText ends each message about something that is sound but unknown.
const getText = "convert it to text with the opt tool of the project that wrote it, and --mlir-print-op-generic"

func (r *reader) readStrings(c *cursor) {
	lengths := listOf(c, c.uint)
	r.strings = make([]string, len(lengths))
	for i := range r.strings {
		text := c.bytes(lengths[len(lengths)-1-i])
		if !strings.HasSuffix(text, "\x00") {
			c.damagedf("a text does not end")
		}
		r.strings[i] = text[:len(text)-1]
	}
	c.expectEnd("the table of strings")
}

func (d decoder) stringAt(i uint64) string {
	text := d.strings[d.checkIndex(i, len(d.strings), "string")]
	d.spend(len(text))
	return text
}

// flaggedFrom reads a number that has a flag only from that version on.
func (d decoder) flaggedFrom(version uint64) (value uint64, flag bool) {
	if d.version < version {
		return d.uint(), false
	}
	return d.flagged()
}

// name reads the name of a dialect or op, which messages may show.
func (d decoder) name(flaggedFrom uint64) (name string, flag bool) {
	i, flag := d.flaggedFrom(flaggedFrom)
	name = d.stringAt(i)
	if !isText(name) {
		d.damagedf("the name of a dialect or op is not text")
	}
	return name, flag
}

func isText(name string) bool {
	return utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

func (d decoder) dialect() string {
	return d.dialects[d.checkIndex(d.uint(), len(d.dialects), "dialect")]
}

func (d decoder) readDialects() {
	d.m.Binary.DialectVersions = map[string]string{}
	d.dialects = listOf(d.cursor, func() string {
		name, hasVersion := d.name(withDialectVersions)
		if name == "" {
			d.damagedf("a dialect has no name")
		}
		if hasVersion {
			version := d.nestedSection(dialectVersionSection)
			d.m.Binary.DialectVersions[name] = version.data[version.at:]
		}
		return name
	})
	d.m.Binary.Dialects = d.dialects
	if d.version >= withOptionalArgLocs {
		d.uint() // how many op names follow
	}
	for d.left() > 0 {
		dialect := d.dialect()
		for range d.count() {
			name, isRegistered := d.name(withProperties)
			if name != "" {
				name = "." + name
			}
			d.spend(len(dialect))
			if isRegistered && slices.Contains(d.ctx.GenericDialects, dialect) {
				d.ctx.GenericDialects = nil // the writer knew them, which tells as much as custom syntax does
			}
			d.opNames = append(d.opNames, opName{text: dialect + name, wasRegistered: isRegistered})
		}
	}
}
