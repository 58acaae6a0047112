package main

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

const splitMarker = "// -----"

// A part is a stretch of an input that is a module of its own.
type part struct {
	diag.Span
	// marker is the text between this part and the next, up to the end of a line. It is empty after the last part.
	marker string
}

func wholeOf(source *diag.Source) part { return part{Span: source.Span(0, len(source.Text()))} }

// splitParts returns the stretches between the markers.
func splitParts(source *diag.Source) (parts []part) {
	start, offset := 0, 0
	for line := range strings.Lines(source.Text()) {
		if at := markerIn(line); at >= 0 {
			parts = append(parts, part{source.Span(start, offset+at), line[at:]})
			start = offset + len(line)
		}
		offset += len(line)
	}
	return append(parts, part{Span: source.Span(start, offset)})
}

// beforeComment matches a line up to its comment, passing over strings.
var beforeComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^"/]|/[^/"]|"(?:[^"\\]|\\.)*")*`)
})

// markerIn returns where a part ends in the line, or -1. Like mlir-opt, it finds the marker anywhere in a comment.
// mlir-opt reads the rest of the line as IR, so a marker counts only before another comment, as in "// -----// IR Dump", or nothing.
// A longer line of dashes is thus a plain comment.
func markerIn(line string) int {
	if !strings.Contains(line, splitMarker) {
		return -1
	}
	code := beforeComment().FindString(line)
	_, rest, found := strings.Cut(line[len(code):], splitMarker)
	rest = strings.TrimLeft(rest, " \t\r\n")
	switch {
	case !found || rest != "" && !strings.HasPrefix(rest, "//"):
		return -1
	case strings.Trim(code, " \t\uFEFF") == "":
		return 0
	}
	return len(code)
}

// suggestSplitting adds a note to the first error, if the source has several parts.
func suggestSplitting(found diag.List, source *diag.Source) {
	first := slices.IndexFunc(found, func(e *diag.Error) bool { return !e.Warning })
	if first < 0 {
		return
	}
	if parts := splitParts(source); len(parts) > 1 {
		found[first] = found[first].Note(source.Span(parts[0].End, parts[0].End), "this line cuts the file into parts; give --split-input-file to read each on its own")
	}
}

// holdsLine reports whether a line is in the part or is its marker. The last part holds the lines past the end too.
func (p part) holdsLine(line int) bool {
	return p.Position().Line <= line && (p.marker == "" || line <= p.Source.Span(p.End, p.End).Position().Line)
}
