package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/expect"
	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
)

// A job is the work on one input. What it has to say is held until the jobs before it have spoken.
type job struct {
	*command
	input
	// out takes what goes to standard output or to the -o file.
	out      io.Writer
	held     bytes.Buffer
	messages bytes.Buffer

	counts []int // how often each pattern fired
	failed bool
	done   chan struct{}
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
	if j.err == nil && j.path != standardStream && !j.inPlace {
		return textfile.With(j.path, j.processText)
	}
	text, err := j.read(j.input)
	if err != nil {
		return err
	}
	return j.processText(text)
}

func (j *job) processText(text []byte) (err error) {
	if !j.inPlace && !j.diff && !j.check {
		return j.processParts(text, j.out)
	}

	rewritten := bytes.NewBuffer(make([]byte, 0, len(text)))
	if err := j.processParts(text, rewritten); err != nil || j.failed || bytes.Equal(text, rewritten.Bytes()) {
		return err
	}
	switch {
	case j.diff:
		return writeDiff(j.out, j.name(), text, rewritten.Bytes())
	case j.check:
		j.failed = true
		_, err = fmt.Fprintln(j.out, j.name())
		return err
	}
	return replaceFile(j.path, rewritten.Bytes())
}

// processParts returns only errors of writing. It reports those of a part, and goes on with the next.
func (j *job) processParts(text []byte, out io.Writer) error {
	printsIR := !j.find && !j.dot && j.explain == 0
	source := diag.NewSource(j.name(), text)
	for _, p := range splitParts(text, j.splitInput) {
		if j.explain > 0 && !p.holdsLine(source, j.explain) {
			continue
		}
		found, err := j.processPart(text, p, out)
		if list, located := errors.AsType[diag.List](err); located {
			found = append(found, list...)
		} else if err != nil {
			return err
		}
		// A part whose fault was expected is no failure, and so must not vanish from a file that is rewritten.
		if found.Err() != nil && (j.inPlace || j.diff || j.check) {
			p.marker = text[p.start : p.end+len(p.marker)]
		} else if len(p.marker) > 0 && j.printsAfresh() {
			p.marker = []byte(splitMarker + "\n")
		}
		if j.verifyDiagnostics {
			found = expect.Check(source.Span(p.start, p.end), found)
		}
		j.errStyle.To(&j.messages).Error(found)
		j.failed = j.failed || found.Err() != nil
		if printsIR && len(p.marker) > 0 {
			if _, err := out.Write(p.marker); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish passes on the job's messages and adds up its counts.
func (j *job) finish(counts []int) error {
	_, _ = j.messages.WriteTo(j.stderr)
	for i, n := range j.counts {
		counts[i] += n
	}
	if j.failed {
		return errReported
	}
	return nil
}
