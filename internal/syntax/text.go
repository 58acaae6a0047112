package syntax

import (
	"iter"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

// This file finds things in text that has been read before, without a Scanner.

// LineEnd returns the offset of the first line feed or carriage return from offset on, or the end of text.
func LineEnd(text string, offset int) int {
	line := text[offset:]
	if n := strings.IndexByte(line, '\n'); n >= 0 {
		line = line[:n]
	}
	if n := strings.IndexByte(line, '\r'); n >= 0 {
		return offset + n
	}
	return offset + len(line)
}

// SkipTrivia returns the offset of the first token from offset on.
func SkipTrivia(text string, offset int) int {
	for offset < len(text) && text[offset] <= '/' {
		switch c := text[offset]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0:
			offset++
		case c == '/' && offset+1 < len(text) && text[offset+1] == '/':
			offset = LineEnd(text, offset)
		default:
			return offset
		}
	}
	return offset
}

// NameOffset returns where the name is in the op whose text starts at offset.
func NameOffset(text string, offset int) int {
	if offset >= len(text) || text[offset] != '%' {
		return offset
	}
	for offset < len(text) && text[offset] != '=' {
		offset++
		if offset < len(text) && text[offset] == '/' {
			offset = SkipTrivia(text, offset)
		}
	}
	return SkipTrivia(text, min(offset+1, len(text)))
}

// UseEnd returns the end of the use whose name starts at offset, just after its %, with any "#1".
func UseEnd(text string, offset int) int {
	end := NameEnd(text, offset)
	if next := SkipTrivia(text, end); next+1 < len(text) && text[next] == '#' && ascii.IsDigit(text[next+1]) {
		return NameEnd(text, next+1)
	}
	return end
}

// Joins reports whether the text from offset on would become part of a name that is put just ahead of it.
func Joins(text string, offset int) bool { return NameEnd(text, offset) > offset }

// Mentions yields the offset and text of each name with one of the sigils, outside strings and comments.
func Mentions(text, sigils string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); at++ {
			switch c := text[at]; c {
			case '"':
				end, _ := StringEnd(text, at)
				at = end - 1
			case '/':
				if strings.HasPrefix(text[at:], "//") {
					at = LineEnd(text, at)
				}
			case '%', '^', '#', '!':
				end := NameEnd(text, at+1)
				if end > at+1 && strings.IndexByte(sigils, c) >= 0 && !yield(at, text[at:end]) {
					return
				}
				at = end - 1
			}
		}
	}
}

// SymbolAt returns the dialect's type or attribute that starts at an offset in the form "!dialect.body", and its end.
// It returns "" for an alias, and if the brackets do not pair up.
func SymbolAt(source diag.Span, at int) (symbol string, end int) {
	var s Scanner
	s.Start(source.Source.Span(at, source.End))
	nameEnd := NameEnd(s.text, at+1)
	end = nameEnd
	if strings.HasPrefix(s.text[end:], "<") && Catch(func() { end = s.BalancedEnd(end) }) != nil {
		return "", nameEnd
	}
	switch name := s.text[at:nameEnd]; {
	case strings.Contains(name, "."):
		symbol = s.text[at:end]
	case end > nameEnd:
		symbol = name + "." + s.text[nameEnd+1:end-1]
	}
	return strings.ReplaceAll(symbol, "\r\n", "\n"), end
}

// IndentAt returns the spaces and tabs that start the line which holds offset.
func IndentAt(text string, offset int) string {
	line := strings.TrimPrefix(text[strings.LastIndexAny(text[:offset], "\n\r")+1:offset], "\uFEFF")
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Outdent returns line without as much of indent as it starts with.
func Outdent(line, indent string) string {
	n := 0
	for n < min(len(line), len(indent)) && line[n] == indent[n] {
		n++
	}
	return line[n:]
}
