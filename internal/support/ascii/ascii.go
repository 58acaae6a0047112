// Package ascii sorts bytes for the lexers.
package ascii

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsHexDigit reports whether c is a hexadecimal digit.
func IsHexDigit(c byte) bool { return IsDigit(c) || (c|0x20)-'a' < 6 }

// IsWordStart reports whether c is a letter or an underscore.
func IsWordStart(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }

// IsWordPart reports whether c is a letter, a digit or an underscore.
func IsWordPart(c byte) bool { return IsWordStart(c) || IsDigit(c) }

// IsWord reports whether text is a name as C spells them.
func IsWord(text string) bool {
	for i := range len(text) {
		if !IsWordPart(text[i]) {
			return false
		}
	}
	return text != "" && IsWordStart(text[0])
}
