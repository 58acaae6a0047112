// Package expect checks diagnostics against the "expected-error {{...}}" comments of a file, as mlir-opt does.
package expect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

var comment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|note|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
})

// anyLine is the line of a diagnostic that is expected with no place in the file.
const anyLine = -1

type expectation struct {
	severity string
	line     int
	text     string
	pattern  *regexp.Regexp
	span     diag.Span
	met      bool
}

// Check returns an error for each diagnostic that the text does not expect, and for each that it expects in vain.
// A note may go unexpected, since ours say more than mlir-opt's.
func Check(text diag.Span, found diag.List) diag.List {
	expected, faults := read(text)
	byLine := map[int][]*expectation{}
	for _, e := range expected {
		byLine[e.line] = append(byLine[e.line], e)
	}
	meet := func(severity string, span diag.Span, message string) bool {
		line := anyLine
		if at := span.Position(); at.File == text.Source.Name() {
			line = at.Line
		}
		for _, e := range byLine[line] {
			if !e.met && e.severity == severity && e.pattern.MatchString(message) {
				e.met = true
				return true
			}
		}
		return false
	}
	for _, d := range found {
		severity := "error"
		if d.Warning {
			severity = "warning"
		}
		met := meet(severity, d.Span, d.Message)
		for _, note := range d.Notes {
			// A faulty rewrite is reported in the pattern's file, so the input can expect it only where the note is.
			if !met && d.Span.Position().File != text.Source.Name() {
				met = meet(severity, note.Span, d.Message)
			}
			meet("note", note.Span, note.Message)
		}
		if !met {
			faults = append(faults, diag.Errorf(d.Span, "unexpected %s: %s", severity, d.Message))
		}
	}
	for _, e := range expected {
		if !e.met {
			faults = append(faults, diag.Errorf(e.span, "expected %s \"%s\" was not produced", e.severity, e.text))
		}
	}
	return faults
}

func read(text diag.Span) (expected []*expectation, faults diag.List) {
	line, offset := text.Position().Line-1, text.Start
	lastPlain := 0 // the latest line that expects nothing
	var below []*expectation
	for content := range strings.Lines(text.Text()) {
		line++
		offset += len(content)
		found := comment().FindStringSubmatch(content)
		if found == nil {
			for _, e := range below {
				e.line = line
			}
			below = nil
			lastPlain = line
			continue
		}
		e := &expectation{severity: found[1], line: line, text: found[4], span: text.Source.Span(offset-len(found[0]), offset)}
		switch where := found[3]; where {
		case "above":
			e.line = lastPlain
		case "below":
			below = append(below, e)
		case "unknown":
			e.line = anyLine
		default:
			distance, _ := strconv.Atoi(where) // 0 if there is none
			e.line += distance
		}
		var err error
		e.pattern, err = compile(e.text, found[2] != "")
		if err != nil {
			faults = append(faults, diag.Errorf(e.span, "%s", err))
		}
		expected = append(expected, e)
	}
	return slices.DeleteFunc(expected, func(e *expectation) bool { return e.pattern == nil }), faults
}

// compile takes text literally, apart from its {{...}} if it may hold regular expressions.
func compile(text string, holdsRegexps bool) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for holdsRegexps {
		literal, rest, _ := strings.Cut(text, "{{")
		inner, after, closed := strings.Cut(rest, "}}")
		if !closed {
			break
		}
		pattern.WriteString(regexp.QuoteMeta(literal) + "(?:" + inner + ")")
		text = after
	}
	return regexp.Compile(pattern.String() + regexp.QuoteMeta(text))
}
