package syntax

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

// A Number is a numeric literal as written, without its sign.
type Number struct {
	Digits   string // with the 0x of a hexadecimal one
	Negative bool
	IsFloat  bool
	IsHex    bool
	At       int
}

// AtNumber reports whether a number, perhaps negative, is next.
func (s *Scanner) AtNumber() bool { return ascii.IsDigit(s.Peek()) || s.At("-") }

// Number reads an integer or float literal, perhaps negative.
func (s *Scanner) Number() Number {
	n := Number{At: s.pos}
	n.Negative = s.Accept("-")
	if !ascii.IsDigit(s.Peek()) {
		s.Expected("a number")
	}
	text := s.text
	end := skipClass(text, s.pos, digit)
	switch {
	case strings.HasPrefix(s.Rest(), "0x") && end+1 < len(text) && ascii.IsHexDigit(text[end+1]):
		n.IsHex = true
		end = skipClass(text, end+1, hexDigit)
	case end < len(text) && text[end] == '.':
		n.IsFloat = true
		end = skipExponent(text, skipClass(text, end+1, digit))
	}
	n.Digits = text[s.pos:end]
	s.Seek(end)
	return n
}

func skipExponent(text string, offset int) int {
	if offset == len(text) || text[offset]|0x20 != 'e' {
		return offset
	}
	digits := offset + 1
	if digits < len(text) && (text[digits] == '+' || text[digits] == '-') {
		digits++
	}
	if end := skipClass(text, digits, digit); end > digits {
		return end
	}
	return offset
}

// Magnitude returns the value of an integer literal without its sign, if that fits in 64 bits.
func (n Number) Magnitude() (uint64, bool) {
	const surelyFits = 18
	if !n.IsHex && !n.IsFloat && len(n.Digits) <= surelyFits {
		value := uint64(0)
		for _, digit := range []byte(n.Digits) {
			value = 10*value + uint64(digit-'0')
		}
		return value, true
	}
	digits, base := n.Digits, 10
	if n.IsHex {
		digits, base = digits[2:], 16
	}
	value, err := strconv.ParseUint(digits, base, 64)
	return value, err == nil
}

// Int reads an integer that fits in an int64.
func (s *Scanner) Int() int64 {
	n := s.Number()
	value, ok := n.Magnitude()
	if !ok || value > 1<<63 || value == 1<<63 && !n.Negative {
		s.FailAtf(n.At, "expected an integer that fits in 64 bits")
	}
	if n.Negative {
		return -int64(value)
	}
	return int64(value)
}

// Uint reads an integer that fits in a uint64.
func (s *Scanner) Uint() uint64 {
	n := s.Number()
	value, ok := n.Magnitude()
	if !ok || n.Negative {
		s.FailAtf(n.At, "expected an unsigned integer that fits in 64 bits")
	}
	return value
}

// Quoted reads a string literal and returns what it stands for.
func (s *Scanner) Quoted() string {
	if s.Peek() != '"' {
		s.Expected("a string")
	}
	start := s.pos + 1
	end := s.StringEnd(s.pos)
	s.Seek(end)
	value, badAt := Unescape(s.text[start : end-1])
	if badAt >= 0 {
		s.FailAtf(start+badAt, "%s", BadEscape)
	}
	return value
}

// StringEnd returns the offset after the string literal that starts at offset.
func (s *Scanner) StringEnd(offset int) int {
	end, closed := StringEnd(s.text, offset)
	if !closed {
		s.FailAtf(offset, "this string is not closed on its line")
	}
	return end
}

// KeywordOrQuoted reads a bare identifier or a string.
func (s *Scanner) KeywordOrQuoted() string {
	if s.Peek() == '"' {
		return s.Quoted()
	}
	return s.Keyword()
}

// SymbolName reads @name or @"name" and returns the name.
func (s *Scanner) SymbolName() string {
	rest := s.Rest()
	if len(rest) < 2 || rest[0] != '@' || rest[1] != '"' && !IsIdentifierStart(rest[1]) {
		s.Expected("a symbol name")
	}
	s.pos++
	return s.KeywordOrQuoted()
}

// BalancedEnd returns the offset after the bracket that closes the one at offset. Strings, -> and the >= and <= of an
// affine set do not count as brackets, and // starts no comment, as in the body of a dialect's type.
func (s *Scanner) BalancedEnd(offset int) int {
	const opening, closing = "<([{", ">)]}"
	open := make([]int, 0, 16)
	for at := offset; at < len(s.text); at++ {
		c := s.text[at]
		if classes[c]&bracketOrQuote == 0 {
			continue
		}
		if (c == '<' || c == '>') && len(open) > 0 && s.text[open[len(open)-1]] == '(' && strings.HasPrefix(s.text[at+1:], "=") {
			continue
		}
		switch c {
		case '<', '(', '[', '{':
			open = append(open, at)
		case '>', ')', ']', '}':
			last := open[len(open)-1]
			if c == '>' && s.text[at-1] == '-' {
				continue
			}
			if wanted := closing[strings.IndexByte(opening, s.text[last])]; c != wanted {
				s.FailAtf(at, "expected '%c' to close the '%c', but found '%c'", wanted, s.text[last], c)
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				return at + 1
			}
		case '"':
			at = s.StringEnd(at) - 1
		}
	}
	last := open[len(open)-1]
	s.FailAtf(last, "this '%c' is never closed", s.text[last])
	return 0
}
