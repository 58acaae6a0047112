package syntax

import "github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"

const (
	identifierStart = 1 << iota
	identifierPart
	namePart
	digit
	hexDigit
	bracketOrQuote
)

var classes = func() (table [256]uint8) {
	add := func(class uint8, members string) {
		for i := range len(members) {
			table[members[i]] |= class
		}
	}
	add(identifierStart|identifierPart|namePart, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
	add(identifierPart|namePart|digit|hexDigit, "0123456789")
	add(identifierPart|namePart, "$.")
	add(namePart, "-")
	add(hexDigit, "abcdefABCDEF")
	add(bracketOrQuote, `<([{>)]}"`)
	return table
}()

// IsIdentifierStart reports whether a bare identifier may start with c.
func IsIdentifierStart(c byte) bool { return classes[c]&identifierStart != 0 }

// IsIdentifierPart reports whether a bare identifier may go on with c.
func IsIdentifierPart(c byte) bool { return classes[c]&identifierPart != 0 }

// IsIdentifier reports whether text can be written without quotes.
func IsIdentifier(text string) bool {
	return text != "" && IsIdentifierStart(text[0]) && skipClass(text, 0, identifierPart) == len(text)
}

// NameEnd returns the end of the name that starts at offset, just after a %, ^, # or !.
func NameEnd(text string, offset int) int {
	if offset < len(text) && ascii.IsDigit(text[offset]) {
		return skipClass(text, offset, digit)
	}
	return skipClass(text, offset, namePart)
}

func skipClass(text string, offset int, class uint8) int {
	for offset < len(text) && classes[text[offset]]&class != 0 {
		offset++
	}
	return offset
}
