package diag

import (
	"strings"
	"unicode"
)

// excerptReach is how many bytes of a line are shown on each side of the caret. A line of weights can be megabytes long.
const excerptReach = 200

// Excerpt returns the line on which the span starts, and below it a caret. For a span from At, it is the description.
func (s Span) Excerpt() string {
	if s.Source == nil {
		return ""
	}
	if s.Source.position != nil {
		return s.Source.description
	}
	_, lineStart := s.Source.lineAt(s.Start)
	text := s.Source.text
	at := min(max(s.Start, lineStart), len(text))

	before := text[lineStart:at]
	if len(before) > excerptReach {
		before = "..." + before[len(before)-excerptReach:]
	}
	after, _, _ := strings.Cut(text[at:min(len(text), at+excerptReach+len("\r\n"))], "\n")
	after = strings.TrimSuffix(after, "\r")
	if len(after) > excerptReach {
		after = after[:excerptReach] + "..."
	}
	return strings.Map(printable, before+after) + "\n" + strings.Map(blank, before) + "^"
}

// printable keeps control characters in damaged input away from the terminal.
func printable(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}

func printableOrLineEnd(r rune) rune {
	if r == '\n' {
		return r
	}
	return printable(r)
}

// blank keeps tabs, so that the caret lines up at any tab width.
func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}
