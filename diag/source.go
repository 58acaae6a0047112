// Package diag holds source text, places in it, and the errors that point to them.
// Places are byte offsets, turned into lines and columns only on demand.
package diag

import (
	"cmp"
	"fmt"
	"sort"
	"strings"
	"sync"
	"unsafe"
)

const byteOrderMark = "\uFEFF"

// A Source is a named text. It is safe for concurrent use.
type Source struct {
	name string
	text string

	indexOnce  sync.Once
	lineStarts []int

	// A source from At has no text, and these in its place.
	position    *Position
	description string
}

// At returns a place that has no text, such as that of an op in a binary file. A Line of 0 says that only the file is known.
// description, which may be empty, is shown where the line would be.
func At(position Position, description string) Span {
	return Span{Source: &Source{name: position.File, position: &position, description: description}}
}

// NewSource returns a source that shares text, which must not change afterwards.
func NewSource(name string, text []byte) *Source {
	return &Source{name: name, text: unsafe.String(unsafe.SliceData(text), len(text))}
}

// Name returns the name that messages give the source.
func (s *Source) Name() string { return s.name }

// Text returns the whole text, with its byte order mark if it has one.
func (s *Source) Text() string { return s.text }

// Span returns the bytes from start up to end.
func (s *Source) Span(start, end int) Span { return Span{Source: s, Start: start, End: end} }

// lineAt returns the number and first offset of the line that holds offset.
func (s *Source) lineAt(offset int) (number, start int) {
	s.indexOnce.Do(func() {
		at := len(s.text) - len(strings.TrimPrefix(s.text, byteOrderMark))
		for {
			s.lineStarts = append(s.lineStarts, at)
			length := strings.IndexByte(s.text[at:], '\n')
			if length < 0 {
				return
			}
			at += length + 1
		}
	})
	number = max(1, sort.SearchInts(s.lineStarts, offset+1))
	return number, s.lineStarts[number-1]
}

// A Span is a range of bytes in a source. The zero Span is no place.
type Span struct {
	Source     *Source
	Start, End int
}

// Text returns the bytes that the span covers.
func (s Span) Text() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.text[s.Start:s.End]
}

// Position returns where the span starts.
func (s Span) Position() Position {
	if s.Source == nil {
		return Position{}
	}
	if s.Source.position != nil {
		return *s.Source.position
	}
	line, start := s.Source.lineAt(s.Start)
	return Position{File: s.Source.name, Line: line, Column: max(0, s.Start-start) + 1}
}

// A Position is a place as people read it. Line and Column count from 1, and Column counts bytes.
type Position struct {
	File         string
	Line, Column int
}

// String returns file:line:column, only the file if there is no line, or "-" for the zero Position.
func (p Position) String() string {
	if p.Line == 0 {
		return cmp.Or(p.File, "-")
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}
