package pattern

import (
	"fmt"
	"strings"
)

// Quote returns the MLIR string literal whose value is text.
func Quote(text string) string {
	var literal strings.Builder
	literal.WriteByte('"')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&literal, `\%02X`, c)
		} else {
			literal.WriteByte(c)
		}
	}
	literal.WriteByte('"')
	return literal.String()
}
