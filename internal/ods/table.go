package ods

import (
	"embed"
	"io/fs"
	"iter"
	"path"
	"sort"
	"strings"
	"sync"
	"unsafe"
)

//go:generate go run ../odsload/generate -root ../..

//go:embed tables/*.txt
var embeddedTables embed.FS

// A table holds one dialect. Each line is a kind, a space, a name, a tab and an Expr, and the lines are sorted.
const (
	attrLine       = "attr"
	constraintLine = "constraint" // shared by the definitions of one table, and named by a hash
	dialectLine    = "dialect"
	enumLine       = "enum"
	fileLine       = "file"
	namedLine      = "named" // its name is that of the def, a space, and the file
	opLine         = "op"
	typeLine       = "type"
)

const (
	// includesTable holds the file and named lines. No dialect can have its name.
	includesTable = "td-files"
	// constraintsTable holds the constraints of the named lines, which are seldom needed.
	constraintsTable = "td-constraints"
	tableSuffix      = ".txt"
)

// A tableSet reads each table of a folder when it is first asked for.
type tableSet struct {
	files  fs.FS
	folder string
	tables sync.Map // of *table, by name
}

type table struct {
	set       *tableSet
	text      string
	isDialect bool
	decoded   sync.Map // of a pointer to each kind of definition, by lineKey
}

type lineKey struct{ kind, name string }

var emptyTable table

func newTableSet(files fs.FS, folder string) *tableSet {
	return &tableSet{files: files, folder: folder}
}

// table returns the named table, which is empty if there is none.
func (s *tableSet) table(name string) *table {
	if s == nil {
		return &emptyTable
	}
	if t, ok := s.tables.Load(name); ok {
		return t.(*table)
	}
	text, err := fs.ReadFile(s.files, s.folder+"/"+name+tableSuffix)
	if err != nil {
		return &emptyTable // not remembered, since input can hold any number of names
	}
	t := &table{set: s, text: unsafe.String(unsafe.SliceData(text), len(text))}
	_, t.isDialect = t.line(dialectLine, name)
	first, _ := s.tables.LoadOrStore(strings.Clone(name), t)
	return first.(*table)
}

func (s *tableSet) names() []string {
	if s == nil {
		return nil
	}
	paths, _ := fs.Glob(s.files, s.folder+"/*"+tableSuffix) // the pattern is well formed
	for i, p := range paths {
		paths[i] = strings.TrimSuffix(path.Base(p), tableSuffix)
	}
	return paths
}

func (s *tableSet) enum(name string) *Enum {
	return find(s.table(DialectOf(name)), enumLine, name, (*codec).enum)
}

// namedConstraint returns the first constraint of that name whose file is wanted.
func (s *tableSet) namedConstraint(name string, wanted func(file string) bool) *NamedConstraint {
	t := s.table(includesTable)
	for key := range t.names(namedLine, name+" ") {
		if wanted(key[len(name)+1:]) {
			return find(t, namedLine, key, (*codec).named)
		}
	}
	return nil
}

// from returns the text from the first line that does not sort before prefix.
func (t *table) from(prefix string) string {
	lineAt := func(offset int) string { return t.text[strings.LastIndexByte(t.text[:offset], '\n')+1:] }
	offset := sort.Search(len(t.text), func(offset int) bool { return lineAt(offset) >= prefix })
	return t.text[offset:]
}

// line returns the Expr of a line, as text.
func (t *table) line(kind, name string) (string, bool) {
	key := kind + " " + name + "\t"
	rest, found := strings.CutPrefix(t.from(key), key)
	body, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSuffix(body, "\r"), found
}

// names yields the names of one kind that start with prefix.
func (t *table) names(kind, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := kind + " " + prefix
		for line := range strings.Lines(t.from(start)) {
			key, _, _ := strings.Cut(line, "\t")
			if !strings.HasPrefix(key, start) || !yield(key[len(kind)+1:]) {
				return
			}
		}
	}
}

// find returns the definition on a line, which it decodes once.
func find[T any](t *table, kind, name string, fields func(*codec, string, *T)) *T {
	if t.text == "" {
		return nil
	}
	if def, ok := t.decoded.Load(lineKey{kind, name}); ok {
		return def.(*T)
	}
	body, found := t.line(kind, name)
	if !found {
		return nil
	}
	node, err := ParseExpr(body)
	if err != nil {
		panic("ods: the embedded definition of " + name + " is damaged: " + err.Error())
	}
	name = strings.Clone(name) // it may be part of a large input
	def := new(T)
	fields(&codec{node: node, table: t}, name, def)
	first, _ := t.decoded.LoadOrStore(lineKey{kind, name}, def)
	return first.(*T)
}
