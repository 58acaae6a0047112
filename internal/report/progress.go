package report

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Progress shows, on a terminal, how far a long run over many files has come.
type Progress struct {
	terminal    io.Writer // nil if nothing is to be shown
	start       time.Time
	done, total int
	bar         *progressbar.ProgressBar // nil for the first second
}

// NewProgress starts the clock for a run over that many files.
func NewProgress(stream io.Writer, total int, asJSON bool) *Progress {
	p := &Progress{start: time.Now(), total: total}
	if total > 1 && !asJSON && isTerminal(stream) {
		p.terminal = stream
	}
	return p
}

// Step counts a file as done.
func (p *Progress) Step() {
	p.done++
	if p.bar == nil && p.terminal != nil && time.Since(p.start) > time.Second {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond))
	}
	if p.bar != nil {
		_ = p.bar.Set(p.done)
	}
}

// Clear takes the bar off the screen until the next Step, to make way for other text.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
