package cpp

import (
	"strings"
	"unicode"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

// split returns the tokens of a snippet. A qualified name is one token, and a string keeps its quotes.
func split(text string) []string {
	tokens := make([]string, 0, len(text)/6)
	for text = skipSpace(text); text != ""; text = skipSpace(text) {
		n := tokenLength(text)
		tokens = append(tokens, text[:n])
		text = text[n:]
	}
	return tokens
}

func skipSpace(text string) string {
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		switch {
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		default:
			return text
		}
	}
}

func tokenLength(text string) int {
	n := 0
	switch {
	case text[0] == '"':
		for n = 1; n < len(text) && text[n] != '"'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case ascii.IsDigit(text[0]):
		for n < len(text) && (isWordByte(text[n]) || text[n] == '.' ||
			text[n] == '-' && text[n-1]|0x20 == 'e' && !strings.HasPrefix(text, "0x")) {
			n++
		}
		return n
	case isName(text):
		for n < len(text) {
			if strings.HasPrefix(text[n:], "::") {
				n += 2
			} else if isWordByte(text[n]) {
				n++
			} else {
				break
			}
		}
		return n
	}
	// ">>" is left out, since it closes templates far more often than it shifts.
	switch text[:min(2, len(text))] {
	case "&&", "||", "==", "!=", "<=", ">=", "->", "<<":
		return 2
	}
	return 1
}

func isWordByte(c byte) bool { return ascii.IsWordPart(c) || c == '$' }

func isName(token string) bool {
	return token != "" && (isWordByte(token[0]) && !ascii.IsDigit(token[0]) || strings.HasPrefix(token, "::"))
}

// Unqualified returns a C++ name without its namespaces.
func Unqualified(name string) string {
	return strings.TrimSpace(name[strings.LastIndexByte(name, ':')+1:])
}
