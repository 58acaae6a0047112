package ods

import (
	"bytes"
	"embed"
	"io"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
)

//go:generate go run ../../dialect/internal/odsload/generate -root ../..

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
	chunkSize        = 512
)

// A tableSet holds, for each table of a folder, the function that opens it when it is first asked for.
type tableSet struct{ open map[string]func() *table }

type table struct {
	set       *tableSet
	text      io.ReaderAt // read in place, since a copy of a large table would slow every start
	size      int
	isDialect bool
	decoded   sync.Map // of a pointer to each kind of definition, by lineKey
}

type lineKey struct{ kind, name string }

var emptyTable table

// newTableSet lists a folder of embedded files, which cannot fail and need no closing.
func newTableSet(files fs.FS, folder string) *tableSet {
	entries, _ := fs.ReadDir(files, folder)
	s := &tableSet{open: make(map[string]func() *table, len(entries))}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), tableSuffix)
		s.open[name] = sync.OnceValue(func() *table {
			file, _ := files.Open(folder + "/" + entry.Name())
			info, _ := file.Stat()
			t := &table{set: s, text: file.(io.ReaderAt), size: int(info.Size())}
			_, t.isDialect = t.line(dialectLine, name)
			return t
		})
	}
	return s
}

// table returns the named table, which is empty if there is none.
func (s *tableSet) table(name string) *table {
	if s == nil || s.open[name] == nil {
		return &emptyTable
	}
	return s.open[name]()
}

func (s *tableSet) names() []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.open))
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

// lineAt appends the text from offset up to and including the next line break.
func (t *table) lineAt(line []byte, offset int) []byte {
	for start := len(line); offset < t.size; start = len(line) {
		line = slices.Grow(line, chunkSize)
		n, _ := t.text.ReadAt(line[start:start+chunkSize], int64(offset)) // only the end can cut it short
		if end := bytes.IndexByte(line[start:start+n], '\n'); end >= 0 {
			return line[:start+end+1]
		}
		line, offset = line[:start+n], offset+n
	}
	return line
}

// lineBuffers spares a small run the page faults of a new buffer for each search.
var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

// lines yields the lines that start with prefix, without their line breaks.
func (t *table) lines(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		buffer := lineBuffers.Get().(*[]byte)
		line := *buffer
		defer func() {
			*buffer = line
			lineBuffers.Put(buffer)
		}()
		// The first line is a comment, so every line that matters starts after some offset.
		startAfter := func(offset int) int {
			line = t.lineAt(line[:0], offset)
			return offset + len(line)
		}
		offset := startAfter(sort.Search(t.size, func(offset int) bool {
			start := startAfter(offset)
			line = slices.Grow(line[:0], len(prefix))[:len(prefix)]
			n, _ := t.text.ReadAt(line, int64(start)) // only the end can cut it short
			return n == 0 || string(line[:n]) >= prefix
		}))
		for ; ; offset += len(line) {
			line = t.lineAt(line[:0], offset)
			if !bytes.HasPrefix(line, []byte(prefix)) || !yield(string(bytes.TrimRight(line, "\r\n"))) {
				return
			}
		}
	}
}

// line returns the Expr of a line, as text.
func (t *table) line(kind, name string) (string, bool) {
	key := kind + " " + name + "\t"
	for line := range t.lines(key) {
		return line[len(key):], true
	}
	return "", false
}

// names yields the names of one kind that start with prefix.
func (t *table) names(kind, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range t.lines(kind + " " + prefix) {
			if key, _, _ := strings.Cut(line, "\t"); !yield(key[len(kind)+1:]) {
				return
			}
		}
	}
}

// find returns the definition on a line, which it decodes once.
func find[T any](t *table, kind, name string, fields func(*codec, string, *T)) *T {
	if t.size == 0 {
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
