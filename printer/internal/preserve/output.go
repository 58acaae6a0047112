package preserve

import (
	"bytes"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
)

// An output is the text that has been written, with what is known about its last line.
type output struct {
	buf  *[]byte
	sink render.Sink // without a writer, all stays in buf
	held bool        // see hold
	lastLine
}

// A lastLine keeps what is known of the last line, so that a very long one is not searched again for each op on it.
type lastLine struct {
	// lineStart is where the last line starts in buf, as far as buf[:scanned] tells.
	// It is -1 if the line's start has been sent on, and indent then holds its indentation.
	lineStart, scanned int
	indent             string
}

// A position is a state of the output to go back to.
type position struct {
	length int
	lastLine
}

// hold keeps the text from here on in the buffer, until takeBack.
func (o *output) hold() position {
	o.held = true
	return position{len(*o.buf), o.lastLine}
}

// takeBack removes and returns the text since hold.
func (o *output) takeBack(to position) string {
	text := string((*o.buf)[to.length:])
	*o.buf = (*o.buf)[:to.length]
	o.lastLine = to.lastLine
	o.held = false
	return text
}

const spaces = " \t\r\n"

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func skipSpaces(text string, offset int) int {
	for offset < len(text) && isSpace(text[offset]) {
		offset++
	}
	return offset
}

// spaceStart returns where the spaces at the end of the output start.
func (o *output) spaceStart() int {
	n := len(*o.buf)
	for n > 0 && isSpace((*o.buf)[n-1]) {
		n--
	}
	return n
}

// isBlank reports whether the last line has nothing but indentation so far.
func (o *output) isBlank() bool {
	if n := o.spaceStart(); n > 0 {
		return (*o.buf)[n-1] == '\n'
	}
	return o.lineStart == 0
}

// trim takes the spaces off the end of the output.
func (o *output) trim() { o.cut(o.spaceStart()) }

func (o *output) cut(length int) {
	*o.buf = (*o.buf)[:length]
	o.scanned = min(o.scanned, length)
}

// trimLineEnd takes a line end off the end of the output. Nothing may be written after it.
func (o *output) trimLineEnd() {
	if rest, found := bytes.CutSuffix(*o.buf, []byte("\n")); found {
		*o.buf = bytes.TrimSuffix(rest, []byte("\r"))
	}
}

// indentation returns the spaces and tabs that start the last line.
func (o *output) indentation() string {
	buf := *o.buf
	o.scanned = min(o.scanned, len(buf))
	if i := bytes.LastIndexByte(buf[o.scanned:], '\n'); i >= 0 {
		o.lineStart = o.scanned + i + 1
	}
	o.scanned = len(buf)
	if o.lineStart >= 0 && o.lineStart <= len(buf) {
		end := o.lineStart
		for end < len(buf) && isSpace(buf[end]) {
			end++
		}
		indent := buf[o.lineStart:end]
		if string(indent) != o.indent { // comparing does not allocate
			o.indent = string(indent)
		}
	}
	return o.indent
}

func (o *output) maySend() bool { return !o.held && o.sink.Out != nil }

// drain sends a full buffer on, apart from what may yet be trimmed.
func (o *output) drain() {
	if len(*o.buf) < render.BufferSize || !o.maySend() {
		return
	}
	o.indentation()
	buf := *o.buf
	n := o.spaceStart()
	if n == o.lineStart {
		n = max(0, n-len("\r\n"))
	}
	o.sink.Write(buf[:n])
	*o.buf = buf[:copy(buf, buf[n:])]
	o.lineStart = max(o.lineStart-n, -1)
	o.scanned = len(*o.buf)
}

// write adds text of any length.
func (o *output) write(text string) {
	if len(text) >= render.BufferSize && o.maySend() {
		text = o.writeLarge(text)
	}
	*o.buf = append(*o.buf, text...)
	o.drain()
}

// writeLarge sends whole lines on without copying them, and returns a short end of text that it has not written.
func (o *output) writeLarge(text string) string {
	if n := strings.LastIndexByte(text, '\n') - len("\r"); n > 0 {
		o.sink.Write(*o.buf)
		o.sink.Write(bytesOf(text[:n]))
		o.cut(0)
		o.lineStart = -1
		text = text[n:]
	}
	for ; len(text) > render.BufferSize; text = text[render.BufferSize:] {
		*o.buf = append(*o.buf, text[:render.BufferSize]...)
		o.drain()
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
