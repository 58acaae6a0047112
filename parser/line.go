package parser

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A line is the text of the op at hand, from its name up to any location.
type line struct {
	start, end int
	key        []byte // the text with a lone % or ^ for each name
	blanks     []blank
	repeats    []uint8
}

// A blank is where a line names a value or a block, with the % or ^.
type blank struct{ at, end int }

// scan takes the line from an offset on, and reports whether it could have a template.
func (l *line) scan(text string, start int) bool {
	l.end, l.key, l.blanks = 0, l.key[:0], l.blanks[:0]
	rest := text[start:min(len(text), start+longestLine)]
	length := strings.IndexByte(rest, '\n')
	if length < 2 {
		return false
	}
	if rest[length-1] == '\r' {
		length--
	}
	rest = rest[:length]
	if rest[length-1] == '{' {
		return false
	}
	if rest[length-1] == ')' {
		rest = withoutLoc(rest)
	}
	hasLabels := strings.IndexByte(rest, '^') >= 0
	end, copied := start+len(rest), start
	key, blanks := l.key, l.blanks
	for {
		n := strings.IndexByte(text[copied:end], '%')
		if hasLabels {
			n = firstFound(n, strings.IndexByte(text[copied:end], '^'))
		}
		if n < 0 {
			break
		}
		at := copied + n
		key = append(key, text[copied:at+1]...)
		copied = syntax.NameEnd(text, at+1)
		if copied == at+1 || len(blanks) == mostBlanks {
			return false
		}
		blanks = append(blanks, blank{at, copied})
	}
	l.key = append(key, text[copied:end]...)
	l.blanks, l.end = blanks, end
	return true
}

// withoutLoc returns a line up to its location, if it has one.
func withoutLoc(line string) string {
	if before, found := strings.CutSuffix(line[:strings.LastIndexByte(line, '(')+1], " loc("); found {
		return before
	}
	before, _, _ := strings.Cut(line, " loc(")
	return before
}

// firstFound returns the lesser of two offsets, of which -1 means none.
func firstFound(a, b int) int { return int(min(uint(a), uint(b))) }

// findRepeats gives, for each name, the first that equals it.
func (l *line) findRepeats(text string) []uint8 {
	l.repeats = l.repeats[:0]
	for _, b := range l.blanks {
		l.repeats = append(l.repeats, uint8(slices.IndexFunc(l.blanks, func(o blank) bool { return text[o.at:o.end] == text[b.at:b.end] })))
	}
	return l.repeats
}
