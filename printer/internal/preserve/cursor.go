package preserve

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file copies the source, line by line where that matters, and leaves out what has gone.

// A cursor is how far the source has been copied.
type cursor struct {
	at       int
	nextGone int // indexes plan.gone
	shift    shift
}

// A shift replaces one indentation with another at the start of each line that is not blank.
type shift struct{ from, to string }

// jump moves the cursor to other text, which is copied with that shift.
// Only the text that is gone from the offset goneFrom on is left out.
func (p *printer) jump(at, goneFrom int, s shift) {
	p.cursor = cursor{at, firstFrom(p.gone, goneFrom), s}
}

// skipTo moves the cursor on without copying.
func (p *printer) skipTo(offset int) {
	p.at = offset
	for p.nextGone < len(p.gone) && int(p.gone[p.nextGone].Start) < offset {
		p.nextGone++
	}
}

// copyTo copies the source up to an offset. Leaving out a line can take the cursor past it.
func (p *printer) copyTo(offset int) {
	for p.nextGone < len(p.gone) && int(p.gone[p.nextGone].Start) < offset {
		span := p.gone[p.nextGone]
		p.copyAll(int(span.Start))
		p.leaveOut(span)
	}
	p.copyAll(offset)
}

// isNone reports whether the shift changes nothing.
func (s *shift) isNone() bool { return s.from == s.to }

// copyAll is copyTo for text of which nothing is gone.
func (p *printer) copyAll(offset int) {
	for !p.shift.isNone() && p.at < offset {
		length := strings.IndexByte(p.text[p.at:offset], '\n')
		if length < 0 {
			break
		}
		p.write(p.text[p.at:][:length+1])
		p.enterLine(p.at + length + 1)
	}
	if p.at < offset {
		p.write(p.text[p.at:offset])
		p.at = offset
	}
}

// enterLine moves the cursor to the start of a line, and applies the shift.
func (p *printer) enterLine(start int) {
	p.at = start
	if !p.shift.isNone() && !p.isAtLineEnd(uint32(start)) && !p.opaque.holds(start) {
		p.W.Text(p.shift.to)
		p.at = len(p.text) - len(syntax.Outdent(p.text[start:], p.shift.from))
	}
}

func (p *printer) endsLine(offset int) bool {
	return offset == len(p.text) || p.text[offset] == '\n' || p.text[offset] == '\r'
}

// isAtLineEnd reports whether only spaces follow the offset on its line.
func (p *printer) isAtLineEnd(offset uint32) bool { return p.endsLine(skipSpaces(p.text, int(offset))) }

// restOfLine returns the end of the line, and whether nothing but spaces and a comment lie between offset and there.
func (p *printer) restOfLine(offset int) (end int, isTrivia bool) {
	end = skipSpaces(p.text, offset)
	if strings.HasPrefix(p.text[end:], "//") {
		return syntax.LineEnd(p.text, end), true
	}
	return end, p.endsLine(end)
}

// trailingComment returns the comment that follows offset on its line, with the gap ahead of it, or "".
func (p *printer) trailingComment(offset int) string {
	if end, isTrivia := p.restOfLine(offset); isTrivia && end > skipSpaces(p.text, offset) {
		return p.text[offset:end]
	}
	return ""
}

// leaveOut passes over text that has gone. It takes its lines along or, if something else is on them, one gap.
func (p *printer) leaveOut(span store.Span) {
	if p.takenAway[span] != allTaken && strings.Contains(p.textIn(span), "\n") {
		for _, piece := range p.piecesOf(span, nil) {
			p.keepComments(piece, noTrailing)
		}
	}
	p.skipTo(int(span.End))
	end, isTrivia := p.restOfLine(p.at)
	switch blank := p.isBlank(); {
	case blank && end == len(p.text):
		p.trim()
		p.trimLineEnd()
		p.at = end
	case blank && isTrivia:
		p.trim()
		rest := strings.TrimPrefix(strings.TrimPrefix(p.text[end:], "\r"), "\n")
		p.enterLine(len(p.text) - len(rest))
	case blank:
		p.at = end
	case isTrivia || end > p.at:
		p.trim()
		if p.takenAway[span] != nothingTaken {
			p.at += len(p.trailingComment(p.at))
		}
	case p.spaceStart() == len(p.W.Buf) && p.text[p.at] != '}':
		p.W.Byte(' ') // keeps the tokens on either side apart
	}
}

// startLine goes on at that indentation, on a new line unless the last one is blank.
func (p *printer) startLine(indent string) {
	blank := p.isBlank()
	p.trim()
	if !blank {
		p.W.Text(p.lineEnd())
	}
	p.W.Text(indent)
}

// newline ends the line as the source does, and goes on at that indentation.
func (p *printer) newline(indent string) { p.W.Text(p.lineEnd(), indent) }

// A lineEnding is how the source ends the lines between two offsets.
type lineEnding struct {
	from, to int
	text     string
}

// lineEnd returns the end of the cursor's line or, if that is the last, of the one above.
func (p *printer) lineEnd() string {
	if p.at < p.ending.from || p.at >= p.ending.to {
		p.ending = lineEndingAt(p.m.Text.Source.Text(), p.at)
	}
	return p.ending.text
}

func lineEndingAt(source string, at int) lineEnding {
	ending := lineEnding{at, len(source) + 1, "\n"}
	end := strings.IndexByte(source[at:], '\n')
	if end >= 0 {
		end += at
		ending.to = end + 1
	} else {
		end = strings.LastIndexByte(source, '\n')
	}
	if end > 0 && source[end-1] == '\r' {
		ending.text = "\r\n"
	}
	return ending
}
