package lsp

import (
	"strings"
	"unicode/utf16"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// offsetOf returns the byte at a position, which counts UTF-16 units. One past the end of its line means the line's end.
func offsetOf(text string, at protocol.Position) int {
	offset := 0
	for range at.Line {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return len(text)
		}
		offset += length + 1
	}
	units := 0
	for i, r := range text[offset:] {
		if units >= int(at.Character) || r == '\n' || r == '\r' {
			return offset + i
		}
		units += utf16.RuneLen(r)
	}
	return len(text)
}

func positionOf(source *diag.Source, offset int) protocol.Position {
	at := source.Span(offset, offset).Position()
	before := source.Text()[offset-(at.Column-1) : offset]
	return protocol.Position{Line: uint32(at.Line - 1), Character: uint32(len(utf16.Encode([]rune(before))))}
}

func rangeOf(span diag.Span) protocol.Range {
	return protocol.Range{Start: positionOf(span.Source, span.Start), End: positionOf(span.Source, span.End)}
}
