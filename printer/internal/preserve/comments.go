package preserve

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// These say how deep in braces a trailing comment may be for keepComments to keep it.
const (
	noTrailing = math.MinInt
	// outerTrailing keeps an op's own comments, and not those of the ops in its regions.
	outerTrailing = 0
	allTrailing   = math.MaxInt
)

// piecesOf returns what is left of an op's span without some of its blocks and the text that is written elsewhere.
func (p *printer) piecesOf(span store.Span, blocks []store.Span) (pieces []store.Span) {
	holes := append(blocks, startingIn(p.elsewhere, span.Start+1, span.End)...)
	slices.SortFunc(holes, compareStarts)
	at := span.Start
	for _, hole := range holes {
		if at < hole.Start {
			pieces = append(pieces, store.Span{Start: at, End: hole.Start})
		}
		if p.takenAway[hole] == allTaken {
			hole.End += uint32(len(p.trailingComment(int(hole.End))))
		}
		at = max(at, hole.End)
	}
	return append(pieces, store.Span{Start: min(at, span.End), End: span.End})
}

// keepComments writes the comments in a span whose text is not copied, on lines of their own above what comes next.
// It passes over the trailing comments that are more than deepest braces deep.
func (p *printer) keepComments(span store.Span, deepest int) {
	text := p.text[:span.End]
	depth := 0
	for at := int(span.Start); at < len(text); {
		end := at + 1
		switch c := text[at]; {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '"':
			end, _ = syntax.StringEnd(text, at)
		case c == '/' && strings.HasPrefix(text[at:], "//"):
			end = syntax.LineEnd(p.text, at)
			p.keepComment(at, end, depth <= deepest)
		}
		at = end
	}
}

// keepComment writes one comment, and leaves the output at the indentation that it found.
func (p *printer) keepComment(start, end int, evenIfTrailing bool) {
	indent := p.indentation()
	ahead := strings.TrimRight(p.text[:start], " \t")
	switch {
	case strings.HasSuffix(ahead, "\n"):
		p.startLine(p.shift.to)
		p.write(syntax.Outdent(p.text[len(ahead):end], p.shift.from))
	case evenIfTrailing:
		p.startLine(indent)
		p.write(p.text[start:end])
	default:
		return
	}
	p.newline(indent)
}
