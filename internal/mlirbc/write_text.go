package mlirbc

import (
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
	entry   encoder
	aliases map[string]store.Alias // the source's
}

// maxEntryText caps the text of one entry. Sixty lines of aliases can otherwise spell more than any machine holds.
const maxEntryText = 256 << 20

func newTextSpeller(w *writer) *textSpeller {
	s := &textSpeller{aliases: render.AliasesByName(w.m)}
	s.Start(w.ctx, s)
	s.Numbering = func(a *store.Attr) int {
		s.entry.ownDistinct(a)
		return int(a.ID())
	}
	s.Drain = s.checkSize
	return s
}

func (s *textSpeller) checkSize() {
	if len(s.W.Buf) > maxEntryText {
		failf("with its aliases written out, as bytecode needs, a type or attribute takes more than %d MiB", maxEntryText>>20)
	}
}

// write makes what spell writes the whole of an entry.
func (s *textSpeller) write(e encoder, spell func()) {
	s.entry = e
	s.W.Buf = s.W.Buf[:0]
	s.Aliases = &render.Aliases{IsComplete: true} // a new table, since the text of a type is otherwise reused unseen
	spell()
	text := string(s.W.Buf)
	if strings.IndexByte(text, 0) >= 0 {
		failf("a type or attribute with a null byte in its text cannot be written as bytecode")
	}
	e.bytes(text)
	e.byte(0)
}

// Type writes a type with no aliases.
func (s *textSpeller) Type(t *store.Type) {
	start := len(s.W.Buf)
	s.Spelling.Type(t)
	if t.Kind == store.OpaqueType {
		s.writeOutAliases(start)
	}
}

// AttrEliding writes an attribute with no aliases.
func (s *textSpeller) AttrEliding(a *store.Attr, elision syntax.Elision) {
	start := len(s.W.Buf)
	s.Spelling.AttrEliding(a, elision)
	if a.Kind == store.OpaqueAttr {
		s.writeOutAliases(start)
	}
	s.checkSize()
}

// writeOutAliases replaces the aliases that the text of an unknown dialect mentions, from start on.
func (s *textSpeller) writeOutAliases(start int) {
	if len(s.aliases) == 0 {
		return
	}
	text, done := string(s.W.Buf[start:]), 0
	s.W.Buf = s.W.Buf[:start]
	for at, name := range syntax.Mentions(text, "#!") {
		alias, isAlias := s.aliases[name]
		if !isAlias || strings.HasPrefix(text[at+len(name):], "<") {
			continue
		}
		s.W.Text(text[done:at])
		done = at + len(name)
		delete(s.aliases, name) // it may mention itself
		if alias.Type != nil {
			s.Type(alias.Type)
		} else {
			s.Attr(alias.Attr)
		}
		s.aliases[name] = alias
	}
	s.W.Text(text[done:])
}

// UseResource implements syntax.Speller.
func (s *textSpeller) UseResource(_, key string) {
	if s.entry.resources.hasData[key] {
		failf("bytecode would lose the data of dense_resource<%s>, since it is inside a type or attribute that is stored as text", key)
	}
}

func (e encoder) ownDistinct(a *store.Attr) {
	if owner, isOwned := e.distinctOwners[a]; isOwned && owner != e.numEncoded {
		failf("bytecode would turn %s into two different attributes, since it is shared with one that is stored as text", a.Brief())
	}
	e.distinctOwners[a] = e.numEncoded
}
