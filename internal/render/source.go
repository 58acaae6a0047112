package render

import (
	"iter"
	"sort"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file reads names back from the source.

// SourceName returns the name of the value, or of its group, in the source: "%r". It is "" if there is none.
func SourceName(v store.Value) string {
	at := int(v.NameAt())
	if at == 0 {
		return ""
	}
	text := v.Module().Text.Source.Text()
	return text[at-1 : syntax.NameEnd(text, at)]
}

// Member returns the value's place among the results that share its source name, and whether any others do.
func Member(v store.Value) (index int, grouped bool) {
	op := v.Definer()
	if !op.Exists() || op.NumResults() == 1 {
		return 0, false
	}
	at, own := v.NameAt(), v.Index()
	index = own - sort.Search(own, func(i int) bool { return op.Result(i).NameAt() >= at })
	return index, index > 0 || own+1 < op.NumResults() && op.Result(own+1).NameAt() == at
}

// AppendMember appends "#1" if the value shares its source name with others.
func AppendMember(buf []byte, v store.Value) []byte {
	if index, grouped := Member(v); grouped {
		return strconv.AppendInt(append(buf, '#'), int64(index), 10)
	}
	return buf
}

// ValueName returns the name that a value has in the source, such as "%x" or "%r#1", or "" if it has none.
func ValueName(v store.Value) string {
	if v.NameAt() == 0 {
		return ""
	}
	return string(AppendMember([]byte(SourceName(v)), v))
}

// SourceLabel returns the name of a block in the source, such as "^exit", or "" if it has none.
func SourceLabel(b store.Block) string {
	if b.Label().IsEmpty() {
		return ""
	}
	text := b.Module().Place(b.Label()).Text()
	return text[:syntax.NameEnd(text, 1)]
}

// SkipTrivia returns the offset of the first token from offset on.
func SkipTrivia(text string, offset int) int {
	for offset < len(text) {
		switch c := text[offset]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0:
			offset++
		case strings.HasPrefix(text[offset:], "//"):
			offset = syntax.LineEnd(text, offset)
		default:
			return offset
		}
	}
	return offset
}

// NameOffset returns where the name is in the op whose text starts at offset.
func NameOffset(text string, offset int) int {
	if offset >= len(text) || text[offset] != '%' {
		return offset
	}
	for offset < len(text) && text[offset] != '=' {
		if offset++; offset < len(text) && text[offset] == '/' {
			offset = SkipTrivia(text, offset)
		}
	}
	return SkipTrivia(text, min(offset+1, len(text)))
}

// UseEnd returns the end of the use whose name starts at offset, just after its %, with any "#1".
func UseEnd(text string, offset int) int {
	end := syntax.NameEnd(text, offset)
	if next := SkipTrivia(text, end); next+1 < len(text) && text[next] == '#' && syntax.IsDigit(text[next+1]) {
		return syntax.NameEnd(text, next+1)
	}
	return end
}

// Joins reports whether the text from offset on would become part of a name that is put just ahead of it.
func Joins(text string, offset int) bool { return syntax.NameEnd(text, offset) > offset }

// Mentions yields the offset and text of each name with one of the sigils, outside strings and comments.
func Mentions(text, sigils string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); at++ {
			switch c := text[at]; c {
			case '"':
				at = stringEnd(text, at)
			case '/':
				if strings.HasPrefix(text[at:], "//") {
					at = syntax.LineEnd(text, at)
				}
			case '%', '^', '#', '!':
				end := syntax.NameEnd(text, at+1)
				if end > at+1 && strings.IndexByte(sigils, c) >= 0 && !yield(at, text[at:end]) {
					return
				}
				at = end - 1
			}
		}
	}
}

// stringEnd returns the offset of the quote that closes the one at offset.
func stringEnd(text string, offset int) int {
	for {
		length := strings.IndexByte(text[offset+1:], '"')
		if length < 0 {
			return len(text)
		}
		piece := text[offset+1:][:length]
		offset += length + 1
		if backslashes := length - len(strings.TrimRight(piece, "\\")); backslashes%2 == 0 {
			return offset
		}
	}
}

// IndentAt returns the spaces and tabs that start the line which holds offset.
func IndentAt(text string, offset int) string {
	line := strings.TrimPrefix(text[strings.LastIndexByte(text[:offset], '\n')+1:offset], "\uFEFF")
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Outdent returns line without as much of indent as it starts with.
func Outdent(line, indent string) string {
	n := 0
	for n < min(len(line), len(indent)) && line[n] == indent[n] {
		n++
	}
	return line[n:]
}
