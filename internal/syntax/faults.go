package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Span returns the source from an offset to the end of the last token read.
func (s *Scanner) Span(from int) diag.Span { return s.source.Span(from, max(from, s.last)) }

// Failf reports a fault at the next token, and does not return.
func (s *Scanner) Failf(format string, args ...any) { s.FailAtf(s.pos, format, args...) }

// FailAtf reports a fault at an offset, and does not return.
func (s *Scanner) FailAtf(offset int, format string, args ...any) {
	panic(diag.Errorf(s.Span(offset), format, args...))
}

// Expected reports that the next token is not what was wanted, and does not return.
// If that token is on a later line, the fault is placed where the wanted one is missing.
func (s *Scanner) Expected(what string) {
	at := s.pos
	if s.last > 0 && (s.AtEnd() || strings.Contains(s.text[s.last:s.pos], "\n")) {
		at = s.last
	}
	s.FailAtf(at, "expected %s, but found %s", what, s.describeNext())
}

func (s *Scanner) describeNext() string {
	if s.AtEnd() {
		if len(s.text) < len(s.source.Text()) {
			return "nothing more"
		}
		return "the end of the file"
	}
	const longest = 40
	rest := s.Rest()
	first, size := utf8.DecodeRuneInString(rest)
	if first == utf8.RuneError || first < ' ' {
		return fmt.Sprintf("the byte 0x%02X", rest[0])
	}
	if IsIdentifierPart(rest[0]) || strings.ContainsRune("%^#!@", first) {
		size = skipClass(rest[:min(len(rest), longest)], 1, identifierPart)
	}
	return "'" + rest[:size] + "'"
}

// Catch runs read and returns the fault that it reports, if any.
func Catch(read func()) (fault *diag.Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *diag.Error:
			fault = r
		default:
			panic(r)
		}
	}()
	read()
	return nil
}
