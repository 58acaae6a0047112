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

// jump moves the cursor to other text, which is copied with that shift. Text that is gone counts from an offset on.
func (p *printer) jump(at, goneFrom int, s shift) (back cursor) {
	back = p.cursor
	p.cursor = cursor{at, firstFrom(p.gone, goneFrom), s}
	return back
}

// skipTo moves the cursor on without copying.
func (p *printer) skipTo(offset int) {
	p.at = offset
	for tries := 2; p.nextGone < len(p.gone) && int(p.gone[p.nextGone].Start) < offset; tries-- {
		if p.nextGone++; tries == 0 {
			p.nextGone = firstFrom(p.gone, offset)
		}
	}
}

// copyTo copies the source up to an offset. Leaving out a line can take the cursor past it.
func (p *printer) copyTo(offset int) {
	for p.nextGone < len(p.gone) && int(p.gone[p.nextGone].Start) < offset {
		span := p.gone[p.nextGone]
		p.copyAll(int(span.Start))
		p.leaveOut(span)
	}
	if p.at < offset {
		p.copyAll(offset)
	}
}

// isNone reports whether the shift changes nothing.
func (s *shift) isNone() bool { return len(s.from)|len(s.to) == 0 || s.from == s.to }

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
	if p.at = start; !p.shift.isNone() && !p.endsLine(skipSpaces(p.text, start)) && !p.isVerbatim(start) {
		p.W.Text(p.shift.to)
		p.at = len(p.text) - len(syntax.Outdent(p.text[start:], p.shift.from))
	}
}

func (p *printer) isVerbatim(offset int) bool {
	spans := p.verbatim()
	i := firstFrom(spans, offset)
	return i > 0 && offset < int(spans[i-1].End)
}

func (p *printer) endsLine(offset int) bool {
	return offset == len(p.text) || p.text[offset] == '\n' || p.text[offset] == '\r'
}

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
	p.keepComments(int(span.Start), int(span.End))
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
		if p.carried[span.End] {
			p.at += len(p.trailingComment(p.at))
		}
	case p.spaceStart() == len(p.W.Buf) && p.text[p.at] != '}':
		p.W.Byte(' ') // keeps the tokens on either side apart
	}
}

// keepComments writes the comments that have lines of their own between two offsets, unless they go elsewhere with their
// text. It leaves the output at the indentation that it found.
func (p *printer) keepComments(from, to int) {
	if strings.IndexByte(p.text[from:to], '\n') < 0 {
		return
	}
	for i := firstFrom(p.elsewhere, from); i < len(p.elsewhere) && int(p.elsewhere[i].Start) < to; i = firstFrom(p.elsewhere, from) {
		p.commentLines(from, int(p.elsewhere[i].Start))
		from = int(p.elsewhere[i].End)
	}
	p.commentLines(from, to)
}

func (p *printer) commentLines(from, to int) {
	for from < to {
		length := strings.IndexByte(p.text[from:to], '\n')
		if length < 0 {
			return
		}
		from += length + 1
		if start := skipSpaces(p.text, from); start < to && strings.HasPrefix(p.text[start:], "//") {
			indent := p.indentation()
			p.startLine(p.shift.to)
			p.write(syntax.Outdent(p.text[from:syntax.LineEnd(p.text, start)], p.shift.from))
			p.newline(indent)
		}
	}
}

// startLine goes on at that indentation, on a new line unless the last one is blank.
func (p *printer) startLine(indent string) {
	blank := p.isBlank()
	if p.trim(); !blank {
		p.W.Text(p.lineEnd())
	}
	p.W.Text(indent)
}

// newline ends the line as the source does, and goes on at that indentation.
func (p *printer) newline(indent string) {
	if p.endsWithReturn() {
		p.W.Byte('\r')
	}
	p.W.Buf = append(append(p.W.Buf, '\n'), indent...)
}

// A lineEnding is how the source ends the lines between two offsets.
type lineEnding struct {
	from, to  int
	hasReturn bool
}

func (p *printer) lineEnd() string {
	if p.endsWithReturn() {
		return "\r\n"
	}
	return "\n"
}

// endsWithReturn reports whether the cursor's line ends with CRLF or, if that is the last, the one above.
func (p *printer) endsWithReturn() bool {
	if p.at < p.ending.from || p.at >= p.ending.to {
		p.findLineEnding()
	}
	return p.ending.hasReturn
}

func (p *printer) findLineEnding() {
	const lookAhead = 2 << 10
	source := p.m.Text.Source.Text()
	feed := p.at + strings.IndexByte(source[p.at:], '\n')
	to := feed + 1
	if feed < p.at {
		feed, to = strings.LastIndexByte(source[:p.at], '\n'), len(source)+1
	} else if ahead := source[max(feed-1, 0):min(feed+lookAhead, len(source))]; strings.IndexByte(ahead, '\r') < 0 {
		to = max(feed-1, 0) + strings.LastIndexByte(ahead, '\n') + 1
	}
	p.ending = lineEnding{p.at, to, feed > 0 && source[feed-1] == '\r'}
}
