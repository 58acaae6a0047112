package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A symbol is the syntax of a dialect's type or attribute.
type symbol struct {
	dialect, mnemonic string
	printType         func(*syntax.Writer, *store.Type)
	printAttr         func(*syntax.Writer, *store.Attr)
}

func (s *Spelling) opaqueSymbol(sigil byte, dialect, text string) {
	s.closeSymbol(s.openSymbol(sigil, dialect, s.withLineEnds(text)))
}

func (s *Spelling) withLineEnds(text string) string {
	if s.LineEnd == nil {
		return text
	}
	return strings.ReplaceAll(text, "\n", s.LineEnd())
}

// openSymbol writes "!dialect.text" and returns where text starts.
func (s *Spelling) openSymbol(sigil byte, dialect, text string) int {
	s.held++
	s.W.Byte(sigil)
	s.W.Text(dialect, ".", text)
	return len(s.W.Buf) - len(text)
}

// closeSymbol turns "!dialect.text" into "!dialect<text>" unless text is a name, perhaps followed by <...>.
func (s *Spelling) closeSymbol(start int) {
	s.held--
	if s.hasOtherSpellings() {
		s.respell(start)
	}
	text := s.W.Buf[start:]
	end := slices.IndexFunc(text, func(c byte) bool { return c == '$' || !syntax.IsIdentifierPart(c) })
	startsWithLetter := len(text) > 0 && text[0] != '_' && syntax.IsIdentifierStart(text[0])
	if !startsWithLetter || end >= 0 && (text[end] != '<' || text[len(text)-1] != '>') {
		s.W.Buf[start-1] = '<'
		s.W.Byte('>')
	}
}

func (s *Spelling) symbol(name string, def func() *ods.Def) *symbol {
	sym := s.symbols[name]
	if sym == nil {
		if s.symbols == nil {
			s.symbols = map[string]*symbol{}
		}
		sym = &symbol{}
		sym.dialect, sym.mnemonic, _ = strings.Cut(name, ".")
		if def := def(); def != nil && def.NoMnemonic {
			sym.mnemonic = ""
		}
		dialects := syntax.DialectsOf(s.W.Ctx)
		if hooks := dialects.Type(name); hooks != nil {
			sym.printType = hooks.Print
		}
		if hooks := dialects.Attr(name); hooks != nil {
			sym.printAttr = hooks.Print
		}
		s.symbols[name] = sym
	}
	return sym
}

func (s *Spelling) typeSymbol(t *store.Type) *symbol { return s.symbol(t.Name, t.Def) }
func (s *Spelling) attrSymbol(a *store.Attr) *symbol { return s.symbol(a.Name, a.Def) }

// TypeBody writes what follows the mnemonic of a dialect's type.
func (s *Spelling) TypeBody(t *store.Type) {
	if write := s.typeSymbol(t).printType; write != nil {
		write(&s.W, t)
	}
}

// AttrBody writes what follows the mnemonic of a dialect's attribute.
func (s *Spelling) AttrBody(a *store.Attr) {
	if write := s.attrSymbol(a).printAttr; write != nil {
		write(&s.W, a)
	}
}

// StrippedType writes the alias of a dialect's type, or else its body, or if that is empty the whole type.
func (s *Spelling) StrippedType(t *store.Type) {
	if !s.typeAlias(t) && (t.Kind != store.DialectType || !s.writes(func() { s.TypeBody(t) })) {
		s.Type(t)
	}
}

// StrippedAttr is like StrippedType. The body of an attribute that is kept as text starts at its '<'.
func (s *Spelling) StrippedAttr(a *store.Attr) {
	switch start := len(s.W.Buf); {
	case s.attrAlias(a):
	case a.Kind == store.OpaqueAttr:
		s.writes(func() { s.Attr(a) })
		body := max(bytes.IndexByte(s.W.Buf[start:], '<'), 0)
		s.W.Buf = slices.Delete(s.W.Buf, start, start+body)
	case a.Kind != store.DialectAttr || !s.writes(func() { s.AttrBody(a) }):
		s.Attr(a)
	}
}

// writes runs write and reports whether it wrote anything.
func (s *Spelling) writes(write func()) bool {
	start := len(s.W.Buf)
	s.held++
	write()
	s.held--
	return len(s.W.Buf) > start
}
