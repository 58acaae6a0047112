// Package syntax is what hand-written and declarative syntax is written against: a Reader, a Writer, and the hooks that
// a dialect provides. It lies below the parser and the printers, so that neither needs to know the other.
//
// A Reader reports a fault by panicking with a *diag.Error, which keeps productions free of error checks.
// Catch turns that back into a value.
package syntax

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A Scanner reads tokens on demand. Between calls it rests at the start of the next token.
type Scanner struct {
	source *diag.Source
	text   string // the source, cut off where reading must stop
	pos    int
	last   int // the end of the last token read
}

// Start makes the scanner read the text of span.
func (s *Scanner) Start(span diag.Span) {
	s.source, s.text = span.Source, span.Source.Text()[:span.End]
	start := span.Start
	if strings.HasPrefix(s.text[start:], "\uFEFF") {
		start += len("\uFEFF")
	}
	s.Seek(start)
}

// Text returns the source up to where reading must stop. Offsets index it.
func (s *Scanner) Text() string { return s.text }

// Rest returns what is left to read.
func (s *Scanner) Rest() string { return s.text[s.pos:] }

// Pos returns the offset of the next token.
func (s *Scanner) Pos() int { return s.pos }

// End returns the offset just after the last token that was read.
func (s *Scanner) End() int { return s.last }

// AtEnd reports whether nothing is left.
func (s *Scanner) AtEnd() bool { return s.pos >= len(s.text) }

// Limit makes reading stop at end, and returns the limit that held before.
func (s *Scanner) Limit(end int) int {
	old := len(s.text)
	s.text = s.source.Text()[:end]
	s.Seek(s.last)
	return old
}

// Seek takes the text up to offset as read, and skips the spaces and comments after it.
// To go back, pass what End returned.
func (s *Scanner) Seek(offset int) { s.last, s.pos = offset, SkipTrivia(s.text, offset) }

// Peek returns the first byte of the next token, or 0 at the end.
func (s *Scanner) Peek() byte {
	if s.pos < len(s.text) {
		return s.text[s.pos]
	}
	return 0
}

// At reports whether the next token is the keyword or punctuation.
func (s *Scanner) At(token string) bool {
	if s.Peek() != token[0] {
		return false
	}
	end := s.pos + len(token)
	if len(token) > 1 && !strings.HasPrefix(s.text[s.pos:], token) {
		return false
	}
	if end == len(s.text) {
		return true
	}
	if IsIdentifierStart(token[0]) {
		return !IsIdentifierPart(s.text[end])
	}
	return token != "-" || s.text[end] != '>'
}

// Accept reads the keyword or punctuation if it is next.
func (s *Scanner) Accept(token string) bool {
	if !s.At(token) {
		return false
	}
	s.Seek(s.pos + len(token))
	return true
}

// Expect reads the keywords and punctuation, one after the other.
func (s *Scanner) Expect(tokens ...string) {
	for _, token := range tokens {
		if !s.Accept(token) {
			s.Expected("'" + token + "'")
		}
	}
}

// AcceptByte reads c even if it is the start of a longer token, as the x of 4xf32 is.
func (s *Scanner) AcceptByte(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.Seek(s.pos + 1)
	return true
}

// PeekKeyword returns the bare identifier that is next, or "".
func (s *Scanner) PeekKeyword() string {
	if !IsIdentifierStart(s.Peek()) {
		return ""
	}
	text, end := s.text, s.pos+1
	for end < len(text) && IsIdentifierPart(text[end]) {
		end++
	}
	return text[s.pos:end]
}

// OptionalKeyword reads a bare identifier, or returns "".
func (s *Scanner) OptionalKeyword() string {
	word := s.PeekKeyword()
	if word != "" {
		s.Seek(s.pos + len(word))
	}
	return word
}

// Keyword reads a bare identifier.
func (s *Scanner) Keyword() string {
	word := s.OptionalKeyword()
	if word == "" {
		s.Expected("a keyword")
	}
	return word
}

// AcceptOneOf reads whichever of the tokens is next and returns its index, or -1.
func (s *Scanner) AcceptOneOf(tokens ...string) int {
	for i, token := range tokens {
		if s.Accept(token) {
			return i
		}
	}
	return -1
}

// OneOf reads one of the tokens and returns its index.
func (s *Scanner) OneOf(tokens ...string) int {
	i := s.AcceptOneOf(tokens...)
	if i < 0 {
		s.Expected("one of '" + strings.Join(tokens, "', '") + "'")
	}
	return i
}

// Sigiled reads a name that starts with %, ^, # or !, and returns it with its sigil.
func (s *Scanner) Sigiled(sigil byte, what string) string {
	end := NameEnd(s.text, s.pos+1)
	if s.Peek() != sigil || end == s.pos+1 {
		s.Expected(what)
	}
	name := s.text[s.pos:end]
	s.Seek(end)
	return name
}

// List reads items separated by commas, at least one.
func (s *Scanner) List(item func()) {
	for item(); s.AcceptByte(','); {
		item()
	}
}

// Delimited reads items separated by commas, perhaps none, between two brackets such as "()".
func (s *Scanner) Delimited(brackets string, item func()) {
	s.Expect(brackets[:1])
	if s.AcceptByte(brackets[1]) {
		return
	}
	s.List(item)
	if !s.AcceptByte(brackets[1]) {
		s.Expected("',' or '" + brackets[1:] + "'")
	}
}

// OptionalDelimited is like Delimited, and reports whether the opening bracket was there.
func (s *Scanner) OptionalDelimited(brackets string, item func()) bool {
	if s.Peek() != brackets[0] {
		return false
	}
	s.Delimited(brackets, item)
	return true
}
