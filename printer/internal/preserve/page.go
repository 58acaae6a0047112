package preserve

import (
	"bytes"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
)

// A page is the output, with what is known about its last line.
type page struct {
	buf   *[]byte
	send  func([]byte)
	limit int // how much is gathered before it is sent on

	// lineStart is where the last line starts in buf, as far as buf[:scanned] tells.
	// It is -1 if the line's start has been sent on, and indent then holds its indentation.
	lineStart, scanned int
	indent             string
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func skipSpaces(text string, offset int) int {
	for offset < len(text) && isSpace(text[offset]) {
		offset++
	}
	return offset
}

// spaceStart returns where the spaces at the end of the output start.
func (p *page) spaceStart() int {
	buf := *p.buf
	n := len(buf)
	for n > 0 && isSpace(buf[n-1]) {
		n--
	}
	return n
}

// isBlank reports whether the last line has nothing but indentation so far.
func (p *page) isBlank() bool {
	if n := p.spaceStart(); n > 0 {
		return (*p.buf)[n-1] == '\n'
	}
	return p.lineStart == 0
}

// trim takes the spaces off the end of the output.
func (p *page) trim() { p.cut(p.spaceStart()) }

func (p *page) cut(length int) {
	*p.buf, p.scanned = (*p.buf)[:length], min(p.scanned, length)
}

// trimLineEnd takes a line end off the end of the output, which must then be finished.
func (p *page) trimLineEnd() {
	if rest, found := bytes.CutSuffix(*p.buf, []byte("\n")); found {
		*p.buf = bytes.TrimSuffix(rest, []byte("\r"))
	}
}

// indentation returns the spaces and tabs that start the last line.
func (p *page) indentation() string {
	buf := *p.buf
	p.scanned = min(p.scanned, len(buf))
	if i := bytes.LastIndexByte(buf[p.scanned:], '\n'); i >= 0 {
		p.lineStart = p.scanned + i + 1
	}
	if p.scanned = len(buf); p.lineStart >= 0 && p.lineStart <= len(buf) {
		end := p.lineStart
		for end < len(buf) && isSpace(buf[end]) {
			end++
		}
		if string(buf[p.lineStart:end]) != p.indent {
			p.indent = string(buf[p.lineStart:end])
		}
	}
	return p.indent
}

// drain sends a full buffer on, apart from what may yet be trimmed.
func (p *page) drain() {
	if len(*p.buf) >= p.limit {
		p.sendSettled()
	}
}

func (p *page) sendSettled() {
	p.indentation()
	buf, n := *p.buf, p.spaceStart()
	if n == p.lineStart {
		n = max(0, n-len("\r\n"))
	}
	p.send(buf[:n])
	*p.buf = buf[:copy(buf, buf[n:])]
	p.lineStart, p.scanned = max(p.lineStart-n, -1), len(*p.buf)
}

// sendLines sends all the output on. It ends with a line end.
func (p *page) sendLines() {
	p.send(*p.buf)
	p.cut(0)
	p.lineStart = 0
}

// write adds text of any length.
func (p *page) write(text string) {
	if len(text) >= p.limit {
		text = p.writeLarge(text)
	}
	*p.buf = append(*p.buf, text...)
	p.drain()
}

// writeLarge sends whole lines on without copying them, and returns a short end of text that it has not written.
func (p *page) writeLarge(text string) string {
	if n := strings.LastIndexByte(text, '\n') - len("\r"); n > 0 {
		p.send(*p.buf)
		p.send(bytesOf(text[:n]))
		p.cut(0)
		p.lineStart, text = -1, text[n:]
	}
	for ; len(text) > render.BufferSize; text = text[render.BufferSize:] {
		*p.buf = append(*p.buf, text[:render.BufferSize]...)
		p.drain()
	}
	return text
}

// deeper returns the indentation of what is nested in a line with that indentation.
func deeper(indent string) string { return indent + indentUnit(indent) }

func indentUnit(indent string) string {
	if strings.Contains(indent, "\t") {
		return "\t"
	}
	return "  "
}
