// Package rawtext finds names in the text that the parser keeps unread: opaque ops, types and attributes.
package rawtext

import (
	"iter"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const sigils = "%^#!@"

// Words yields the offset and the text of each word, with its sigil, that is outside comments.
// A string is one word, with its quotes.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			end, isWord := tokenEnd(text, at)
			if isWord && !yield(at, text[at:end]) {
				return
			}
			at = end
		}
	}
}

func tokenEnd(text string, at int) (end int, isWord bool) {
	hasSigil := strings.IndexByte(sigils, text[at]) >= 0
	switch rest := text[at:]; {
	case strings.HasPrefix(rest, "//"):
		return syntax.LineEnd(text, at), false
	case rest[0] == '"':
		return syntax.StringEnd(text, at)
	case hasSigil && strings.HasPrefix(rest[1:], `"`):
		return syntax.StringEnd(text, at+1)
	case !hasSigil && !syntax.IsIdentifierPart(rest[0]):
		return at + 1, false
	}
	end = at + 1
	for end < len(text) && syntax.IsIdentifierPart(text[end]) {
		end++
	}
	return end, true
}

// BracketsEnd returns the offset after the <...> that starts at an offset, or that offset if none does.
func BracketsEnd(text string, start int) int {
	if !strings.HasPrefix(text[start:], "<") {
		return start
	}
	depth := 0
	for at := start; at < len(text); at, _ = tokenEnd(text, at) {
		switch {
		case text[at] == '<':
			depth++
		case text[at] == '>' && text[at-1] != '-':
			depth--
		}
		if depth == 0 {
			return at + 1
		}
	}
	return start
}

// OwnText returns the text of an opaque op, in the pieces that lie around those of its regions that were read.
func OwnText(op store.Op) (pieces []string) {
	for piece := range op.OwnText() {
		pieces = append(pieces, op.Module().Place(piece).Text())
	}
	return pieces
}

// Alias returns what a word stands for, with a type as a type attribute, or nil if it is no alias.
func Alias(m *store.Module, word string) *store.Attr {
	alias := m.Alias(word)
	if alias.Type != nil {
		return m.TypeAttr(alias.Type)
	}
	return alias.Attr
}
