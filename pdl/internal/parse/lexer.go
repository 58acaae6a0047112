package parse

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type tokenKind = lexer.TokenType

const endOfFile = lexer.EOF

const (
	invalid tokenKind = iota + 1 // the scanner gives the reason as its text
	name
	keyword
	integer
	float
	quoted // "..." or [{...}]
	directive
	punctuation
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

func (t token) is(text string) bool { return t.text == text && t.kind != invalid }

// nesting returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func (t token) nesting() int {
	if t.kind == punctuation {
		switch t.text[0] {
		case '(', '[', '{':
			return 1
		case ')', ']', '}':
			return -1
		}
	}
	return 0
}

// isWord reports whether t may be part of an op name or an attribute name.
func (t token) isWord() bool { return t.kind == name || t.kind == keyword }

// describe names t in a message.
func (t token) describe() string {
	const longest = 40
	switch t.kind {
	case endOfFile:
		return "the end of the file"
	case quoted:
		return "a string"
	}
	return "'" + phrase.Shorten(t.text, longest) + "'"
}

// IsKeyword reports whether word is reserved.
func IsKeyword(word string) bool {
	switch word {
	case "Attr", "Constraint", "Op", "OpName", "Pattern", "Rewrite", "Type", "TypeRange", "Value", "ValueRange",
		"erase", "let", "not", "replace", "return", "rewrite", "with", "_":
		return true
	}
	return false
}

type scanner struct {
	text string
	at   int
	// afterDot makes t.0.1 two member accesses, and no float.
	afterDot bool
}

func (s *scanner) next() token {
	t := s.scan()
	s.afterDot = t.kind == punctuation && t.text == "."
	return t
}

func (s *scanner) scan() token {
	if !s.skipSpace() {
		return s.reject(s.at, len(s.text), "this comment is never closed; expected '*/'")
	}
	start := s.at
	if start == len(s.text) {
		return token{kind: endOfFile, start: start, end: start}
	}
	switch c := s.text[start]; {
	case ascii.IsWordStart(c):
		s.skipWhile(ascii.IsWordPart)
		if IsKeyword(s.text[start:s.at]) {
			return s.token(keyword, start)
		}
		return s.token(name, start)
	case ascii.IsDigit(c):
		return s.number()
	case c == '"':
		return s.string()
	case c == '#':
		s.at++
		s.skipWhile(ascii.IsWordPart)
		return s.token(directive, start)
	case c == '[' && s.byteAt(start+1) == '{':
		length := strings.Index(s.text[start+2:], "}]")
		if length < 0 {
			return s.reject(start, start+1, "this code block is never closed; expected '}]', or write '[ {' for an array of dictionaries")
		}
		s.at += length + len("[{}]")
		return s.token(quoted, start)
	}
	if length := punctuationLength(s.text[start:]); length > 0 {
		s.at += length
		return s.token(punctuation, start)
	}
	r, length := utf8.DecodeRuneInString(s.text[start:])
	return s.reject(start, start+length, fmt.Sprintf("unexpected character %q", r))
}

// punctuationLength leaves ">=" as two tokens, since "Op<a.b>= x" closes a bracket.
func punctuationLength(text string) int {
	switch text[0] {
	case '(', ')', '[', ']', '{', '}', ',', ':', ';', '>', '+', '*', '/', '%', '^':
		return 1
	case '&':
		if strings.HasPrefix(text, "&&") {
			return 2
		}
	case '.', '-', '=', '!', '<', '?', '|':
		if strings.HasPrefix(text, "...") {
			return 3
		}
		switch text[:min(2, len(text))] {
		case "->", "=>", "==", "!=", "<=", "??", "||":
			return 2
		}
		return 1
	}
	return 0
}

// skipSpace passes white space and comments, and reports false at a comment that has no end.
func (s *scanner) skipSpace() bool {
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0:
			s.at++
		case c == '/' && s.byteAt(s.at+1) == '/':
			s.skipWhile(func(c byte) bool { return c != '\n' && c != '\r' })
		case c == '/' && s.byteAt(s.at+1) == '*':
			length := strings.Index(s.text[s.at+2:], "*/")
			if length < 0 {
				return false
			}
			s.at += length + len("/**/")
		default:
			return true
		}
	}
	return true
}

func (s *scanner) number() token {
	start := s.at
	if !s.afterDot && strings.HasPrefix(s.text[start:], "0x") && ascii.IsHexDigit(s.byteAt(start+2)) {
		s.at += 2
		s.skipWhile(ascii.IsHexDigit)
		return s.token(integer, start)
	}
	s.skipWhile(ascii.IsDigit)
	if s.afterDot || s.byteAt(s.at) != '.' {
		return s.token(integer, start)
	}
	s.at++
	s.skipWhile(ascii.IsDigit)
	if c := s.byteAt(s.at); c == 'e' || c == 'E' {
		digits := s.at + 1
		if sign := s.byteAt(digits); sign == '+' || sign == '-' {
			digits++
		}
		if ascii.IsDigit(s.byteAt(digits)) {
			s.at = digits
			s.skipWhile(ascii.IsDigit)
		}
	}
	return s.token(float, start)
}

func (s *scanner) string() token {
	start := s.at
	end, closed := syntax.StringEnd(s.text, start)
	if !closed || strings.ContainsAny(s.text[start:end], "\r\v\f") {
		return s.reject(start, end, `this string is not closed on its line; expected '"'`)
	}
	if _, badAt := syntax.Unescape(s.text[start+1 : end-1]); badAt >= 0 {
		return s.reject(start+1+badAt, end, syntax.BadEscape)
	}
	s.at = end
	return s.token(quoted, start)
}

// unquote returns the value of a quoted token, whose escapes the scanner has checked.
func unquote(text string) string {
	if text[0] == '[' {
		return text[2 : len(text)-2]
	}
	value, _ := syntax.Unescape(text[1 : len(text)-1])
	return value
}

func (s *scanner) token(kind tokenKind, start int) token {
	return token{kind: kind, text: s.text[start:s.at], start: start, end: s.at}
}

func (s *scanner) reject(start, end int, reason string) token {
	s.at = end
	return token{kind: invalid, text: reason, start: start, end: end}
}

func (s *scanner) byteAt(at int) byte {
	if at < len(s.text) {
		return s.text[at]
	}
	return 0
}

func (s *scanner) skipWhile(wanted func(byte) bool) {
	for s.at < len(s.text) && wanted(s.text[s.at]) {
		s.at++
	}
}
