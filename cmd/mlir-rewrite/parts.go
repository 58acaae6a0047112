package main

import (
	"bytes"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

const splitMarker = "// -----"

// A part is a stretch of an input that is a module of its own.
type part struct {
	start, end int
	marker     []byte // the line that follows it, which is empty after the last
}

// splitParts returns the whole text or, with split, the stretches between the lines that hold only the marker.
func splitParts(text []byte, split bool) (parts []part) {
	start, offset := 0, 0
	if split {
		for line := range bytes.Lines(text) {
			if rest, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t\uFEFF"), []byte(splitMarker)); ok && len(bytes.Trim(rest, "- \t\r\n")) == 0 {
				parts = append(parts, part{start, offset, line})
				start = offset + len(line)
			}
			offset += len(line)
		}
	}
	return append(parts, part{start: start, end: len(text)})
}

// holdsLine reports whether a line is in the part or is its marker. The last part holds the lines past the end too.
func (p part) holdsLine(source *diag.Source, line int) bool {
	lineAt := func(offset int) int { return source.Span(offset, offset).Position().Line }
	return lineAt(p.start) <= line && (len(p.marker) == 0 || line <= lineAt(p.end))
}
