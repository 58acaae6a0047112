package syntax

import (
	"strconv"
	"strings"
)

// Quote returns text as a string literal.
func Quote(text string) string { return string(AppendQuoted(nil, text)) }

// AppendQuoted appends text as a string literal.
func AppendQuoted(buf []byte, text string) []byte {
	const digits = "0123456789ABCDEF"
	buf = append(buf, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\\':
			buf = append(buf, c, c)
		case c == '"' || c < ' ' || c > '~':
			buf = append(buf, '\\', digits[c>>4], digits[c&15])
		default:
			buf = append(buf, c)
		}
	}
	return append(buf, '"')
}

// BadEscape is the message for an escape that Unescape refuses.
const BadEscape = `unknown escape: a string may have \", \\, \n, \t or \ and two hex digits`

// Unescape returns what the text between a string's quotes stands for, and the offset of its first bad escape or -1.
func Unescape(body string) (value string, badAt int) {
	if strings.IndexByte(body, '\\') < 0 {
		return body, -1
	}
	out := make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' {
			if named := strings.IndexByte(`"\nt`, body[i+1]); named >= 0 {
				c = "\"\\\n\t"[named]
				i++
			} else if code, err := strconv.ParseUint(body[i+1:min(i+3, len(body))], 16, 8); err == nil && i+3 <= len(body) {
				c = byte(code)
				i += 2
			} else {
				return "", i
			}
		}
		out = append(out, c)
	}
	return string(out), -1
}

// StringEnd returns the offset after the string literal that starts at offset, and whether that is closed on its line.
func StringEnd(text string, offset int) (end int, closed bool) {
	for at := offset + 1; ; {
		length := strings.IndexByte(text[at:], '"')
		if length < 0 || strings.IndexByte(text[at:at+length], '\n') >= 0 {
			return LineEnd(text, at), false
		}
		piece := text[at : at+length]
		at += length + 1
		if backslashes := length - len(strings.TrimRight(piece, `\`)); backslashes%2 == 0 {
			return at, true
		}
	}
}
