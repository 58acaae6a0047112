package report

import (
	"fmt"
	"io"
	"time"
)

// Progress shows, on a terminal, how far a long run over many files has come.
type Progress struct {
	terminal    io.Writer // nil if nothing is to be shown
	due         time.Time
	done, total int
	shown       bool
}

// NewProgress starts the clock for a run over that many files. Nothing is shown in the first second.
func NewProgress(stream io.Writer, total int, asJSON bool) *Progress {
	p := &Progress{due: time.Now().Add(time.Second), total: total}
	if total > 1 && !asJSON && IsTerminal(stream) {
		p.terminal = stream
	}
	return p
}

// Step counts a file as done.
func (p *Progress) Step() {
	const interval = 100 * time.Millisecond
	p.done++
	if p.terminal != nil && time.Now().After(p.due) {
		_, _ = fmt.Fprintf(p.terminal, "\r%d of %d files (%d%%)", p.done, p.total, 100*p.done/p.total)
		p.due = time.Now().Add(interval)
		p.shown = true
	}
}

// Clear takes the count off the screen, to make way for other text.
func (p *Progress) Clear() {
	if p.shown {
		_, _ = io.WriteString(p.terminal, "\r\x1b[K")
		p.shown = false
	}
}
