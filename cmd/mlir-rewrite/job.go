package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/expect"
	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
)

// A job is the work on one input. Its output and messages are held until those of the jobs before it are written.
type job struct {
	*command
	input
	// out takes what goes to standard output or to the -o file.
	out      io.Writer
	held     bytes.Buffer
	messages bytes.Buffer

	counts []int // how often each pattern fired
	failed bool
	// isInconclusive is set if --check cannot vouch for the input, because a pattern could not look into an opaque op.
	isInconclusive bool
	done           chan struct{}
}

func (j *job) run() {
	if err := guarded(j.name(), j.process); err != nil {
		j.fail(err)
	}
}

// guarded turns a panic in the work on an input into an error, so that the other inputs are still done.
func guarded(name string, work func() error) (err error) {
	if fault := crash.Catch(func() { err = work() }); fault != nil {
		return fmt.Errorf("%s: %w", name, fault)
	}
	return err
}

func (j *job) fail(err error) {
	j.failed = true
	if !errors.Is(err, errReported) {
		j.errStyle.To(&j.messages).Error(err)
	}
}

func (j *job) process() error {
	// A file that will be replaced is copied: a mapping would keep it open, and would follow another program's changes.
	// Bytecode shares the input's weights, and is held until after the job.
	if j.err == nil && j.path != standardStream && !j.inPlace && !j.emitsBinary {
		return j.processMapped()
	}
	text, err := j.read(j.input)
	if err != nil {
		return err
	}
	return j.processText(text)
}

func (j *job) processMapped() error {
	err := textfile.With(j.path, func(text []byte) error {
		// A file that is cut short causes a panic, and With can then tell that it is no bug.
		return guarded(j.name(), func() error { return j.processText(text) })
	})
	if errors.Is(err, textfile.ErrChanged) {
		// These were made from a mixture of two texts.
		j.held.Reset()
		j.messages.Reset()
	}
	return err
}

func (j *job) processText(text []byte) error {
	source := diag.NewSource(j.name(), text)
	if mlirbc.Is(source.Text()) {
		return j.processBinary(source, text)
	}
	if !j.comparesWithInput() {
		return j.processParts(source, j.out)
	}

	rewritten := bytes.NewBuffer(make([]byte, 0, len(text)))
	if err := j.processParts(source, rewritten); err != nil || j.failed || bytes.Equal(text, rewritten.Bytes()) {
		return err
	}
	switch {
	case j.diff:
		return writeDiff(j.out, j.input, text, rewritten.Bytes())
	case j.check:
		return j.listAsChanged()
	}
	return textfile.Replace(j.path, text, rewritten.Bytes())
}

func (j *job) listAsChanged() error {
	j.failed = true
	_, err := fmt.Fprintln(j.out, j.name())
	return err
}

// processParts returns only errors of writing. It reports those of a part, and goes on with the next.
func (j *job) processParts(source *diag.Source, out io.Writer) error {
	parts := []part{wholeOf(source)}
	if j.splitInput {
		parts = splitParts(source)
	}
	for _, p := range parts {
		if j.explain > 0 && !p.holdsLine(j.explain) {
			continue
		}
		found, err := j.processPart(p.Span, out)
		if list, located := errors.AsType[diag.List](err); located {
			found = append(found, list...)
		} else if err != nil {
			return err
		}
		if text := j.textAfter(p, found.Err() != nil); text != "" {
			if _, err := io.WriteString(out, text); err != nil {
				return err
			}
		}
		j.report(p, found)
	}
	return nil
}

// textAfter returns what follows a part's result in the output.
func (j *job) textAfter(p part, isFaulty bool) string {
	switch {
	case !j.printsIR():
		return ""
	case isFaulty && j.comparesWithInput():
		// A part whose fault was expected is no failure, and so must not vanish from a file that is rewritten.
		return p.Text() + p.marker
	case p.marker != "" && j.printsAfresh():
		return splitMarker + "\n"
	}
	return p.marker
}

func (j *job) report(p part, found diag.List) {
	if j.verifyDiagnostics {
		found = expect.Check(p.Span, found)
	}
	if !j.splitInput {
		suggestSplitting(found, p.Source)
	}
	j.errStyle.To(&j.messages).Error(found)
	j.failed = j.failed || found.Err() != nil
}

// finish passes on the job's messages and adds up its counts.
func (j *job) finish(counts []int) error {
	_, _ = j.messages.WriteTo(j.stderr)
	for i, n := range j.counts {
		counts[i] += n
	}
	if j.failed || j.isInconclusive {
		return errReported
	}
	return nil
}
