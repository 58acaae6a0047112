package store

import "github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"

// DiffersOnlyInSpacing reports whether two types are kept as text, and those texts are the same but for white space.
// Their dialect most likely reads them as one type, so a check should not refuse them. To a pattern they stay distinct.
func DiffersOnlyInSpacing(a, b *Type) bool {
	return a.Kind == OpaqueType && b.Kind == OpaqueType && a.Name == b.Name && squeezed(a.Text) == squeezed(b.Text)
}

// squeezed drops the white space outside strings, except for one space between two words.
func squeezed(text string) string {
	kept := make([]byte, 0, len(text))
	var quoted, escaped, spaced bool
	for _, c := range []byte(text) {
		if !quoted && (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
			spaced = len(kept) > 0 && ascii.IsWordPart(kept[len(kept)-1])
			continue
		}
		if spaced && ascii.IsWordPart(c) {
			kept = append(kept, ' ')
		}
		kept = append(kept, c)
		spaced = false
		if c == '"' && !escaped {
			quoted = !quoted
		}
		escaped = quoted && c == '\\' && !escaped
	}
	return string(kept)
}
