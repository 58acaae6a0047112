package main

import "bytes"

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
func (p part) holdsLine(text []byte, line int) bool {
	first := 1 + bytes.Count(text[:p.start], []byte("\n"))
	return first <= line && (len(p.marker) == 0 || line <= first+bytes.Count(text[p.start:p.end], []byte("\n")))
}
