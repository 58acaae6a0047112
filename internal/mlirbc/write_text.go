package mlirbc

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A textSpeller writes the entries that have no binary encoding. Each is parsed on its own, so it can have no aliases,
// and shares no resource or distinct attribute with the rest of the file.
type textSpeller struct {
	render.Spelling
	render.Mute
	writer *writer
	open   map[string]bool // the aliases that are being written out
	// distinctOwners holds, by its number, the entry that spells each distinct attribute, since no other can then refer to it.
	distinctOwners map[int]int
	// room is how much more text the entries may take. Sixty lines of aliases can otherwise spell more than any machine holds.
	room int
}

const leastRoom, roomPerEntry = 256 << 20, 4 << 10

func newTextSpeller(w *writer) *textSpeller {
	s := &textSpeller{writer: w, open: map[string]bool{}, distinctOwners: map[int]int{}, room: leastRoom}
	s.Start(w.ctx, s)
	numberOf := render.SourceNumbering(w.ctx) // as the text of unknown dialects has them
	s.Numbering = func(a *store.Attr) int { return s.ownDistinct(numberOf(a)) }
	s.Drain = s.checkSize
	return s
}

func (s *textSpeller) checkSize() {
	if len(s.W.Buf) > s.room {
		failf("with their aliases written out, as bytecode needs, the types and attributes take more than %d MiB", leastRoom>>20)
	}
}

// write makes what spell writes the whole of an entry. ownText is what the entry holds as text already, which takes no room.
func (s *textSpeller) write(out *output, ownText string, spell func()) {
	s.room += len(ownText) + roomPerEntry
	s.W.Buf = s.W.Buf[:0]
	s.Aliases = &render.Aliases{IsComplete: true} // a new table, since the text of a type is otherwise reused unseen
	spell()
	text := string(s.W.Buf)
	if strings.IndexByte(text, 0) >= 0 {
		failf("a type or attribute with a null byte in its text cannot be written as bytecode")
	}
	s.room -= len(text)
	out.bytes(text)
	out.byte(0)
}

// Type writes a type with no aliases.
func (s *textSpeller) Type(t *store.Type) {
	start := len(s.W.Buf)
	s.Spelling.Type(t)
	if t.Kind == store.OpaqueType {
		s.noteReferences(t.Text)
		s.writeOutAliases(start)
	}
}

// AttrEliding writes an attribute with no aliases.
func (s *textSpeller) AttrEliding(a *store.Attr, elision syntax.Elision) {
	start := len(s.W.Buf)
	s.Spelling.AttrEliding(a, elision)
	if a.Kind == store.OpaqueAttr {
		s.noteReferences(a.Text)
		s.writeOutAliases(start)
	}
	s.checkSize()
}

// noteReferences finds the resources and distinct attributes that the text of an unknown dialect names.
func (s *textSpeller) noteReferences(text string) {
	for _, rest := range strings.Split(text, "dense_resource<")[1:] {
		key, _, _ := strings.Cut(rest, ">")
		s.UseResource(builtinDialect, strings.Trim(key, `" `))
	}
	for _, rest := range strings.Split(text, "distinct[")[1:] {
		digits, _, _ := strings.Cut(rest, "]")
		// In a binary file a number holds only within its entry, so nothing is shared.
		if number, err := strconv.Atoi(digits); err == nil && s.writer.m.Binary == nil {
			s.ownDistinct(number)
		}
	}
}

// writeOutAliases replaces the aliases that the text of an unknown dialect mentions, from start on.
func (s *textSpeller) writeOutAliases(start int) {
	m := s.writer.m
	if len(m.Aliases) == 0 {
		return
	}
	text, done := string(s.W.Buf[start:]), 0
	s.W.Buf = s.W.Buf[:start]
	for at, name := range syntax.Mentions(text, "#!") {
		alias := m.Alias(name)
		if alias.Name == "" || s.open[name] || strings.HasPrefix(text[at+len(name):], "<") {
			continue
		}
		s.W.Text(text[done:at])
		done = at + len(name)
		s.open[name] = true // it may mention itself
		if alias.Type != nil {
			s.Type(alias.Type)
		} else {
			s.Attr(alias.Attr)
		}
		delete(s.open, name)
	}
	s.W.Text(text[done:])
}

// UseResource implements syntax.Speller.
func (s *textSpeller) UseResource(_, key string) {
	if handle, isKnown := s.writer.blobKeys.indexes[key]; isKnown && s.writer.blobs[handle].Blob != nil {
		failf("bytecode would lose the data of the resource %s, since it is inside a type or attribute that is stored as text", syntax.Quote(key))
	}
}

// ownDistinct notes that the entry at hand spells the distinct attribute with that number, and returns the number.
func (s *textSpeller) ownDistinct(number int) int {
	if owner, isOwned := s.distinctOwners[number]; isOwned && owner != s.writer.numEncoded {
		failf("bytecode would turn distinct[%d] into two different attributes, since it is shared with one that is stored as text", number)
	}
	s.distinctOwners[number] = s.writer.numEncoded
	return number
}
