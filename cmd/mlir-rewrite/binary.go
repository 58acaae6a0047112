package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc64"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/report"
	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// checkBinaryOutput refuses to send bytecode where it would be of no use.
func (c *command) checkBinaryOutput(inputs []input) error {
	switch {
	case !c.emitsBinary || c.inPlace:
		return nil
	case len(inputs) > 1:
		return usageError{errors.New("--emit-bytecode takes one input, unless -w is given")}
	case c.output == standardStream && report.IsTerminal(c.stdout) || namesTerminal(c.output):
		return usageError{errors.New("bytecode is not written to a terminal; give -o FILE or -w, or redirect the output")}
	}
	return nil
}

func namesTerminal(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer device.Close() //nolint:errcheck // nothing was written
	return report.IsTerminal(device)
}

// processBinary is processText for a binary input, which has no parts and no comments.
func (j *job) processBinary(source *diag.Source, data []byte) error {
	var found diag.List
	var err error
	if whole := wholeOf(source).Span; j.comparesWithInput() {
		found, err = j.updateBinary(whole, data)
	} else {
		found, err = j.processPart(whole, j.out)
	}
	j.errStyle.To(&j.messages).Error(found)
	j.failed = j.failed || found.Err() != nil
	return err
}

// updateBinary does what -w, --diff or --check asks for. The bytes are not compared, since another writer's are never ours.
func (j *job) updateBinary(whole diag.Span, data []byte) (warnings diag.List, err error) {
	m, err := j.parse(whole)
	if err != nil {
		return nil, err
	}
	var before, after abridged
	if j.diff {
		if err := j.printWithGradients(&before, m); err != nil {
			return nil, err
		}
	}
	result, err := j.engine.Apply(context.Background(), m)
	j.record(result)
	warnings = append(m.Warnings(), result.Warnings...)
	if err != nil || !result.Changed {
		return warnings, err
	}

	defer j.times.since(phasePrint, time.Now())
	if j.diff {
		if err := j.printWithGradients(&after, m); err != nil {
			return warnings, err
		}
		return warnings, writeDiff(j.out, j.input, before.text, after.text)
	}
	var rewritten pieces
	if err := printer.Print(sharing{&rewritten}, m, printer.Bytecode()); err != nil {
		return warnings, err
	}
	if j.check {
		return warnings, j.listAsChanged()
	}
	return warnings, textfile.Replace(j.path, data, rewritten...)
}

func (j *job) printWithGradients(out *abridged, first *ir.Module) error {
	for m := range inside(first).WithGradients() {
		if m != inside(first) {
			_, _ = out.Write([]byte(splitMarker + "\n")) // it cannot fail
		}
		if err := printer.Print(out, (*ir.Module)(m.Handle()), j.printerOptions()...); err != nil {
			return err
		}
	}
	return nil
}

// abridged holds a text in which the middle of each huge line, such as one of weights, is replaced by its checksum.
type abridged struct {
	text      []byte
	lineStart int
	// dropped counts the bytes that are left out of the current line, and sum is their checksum.
	dropped int
	sum     uint64
}

const longestLine, keptAtEachEnd = 64 << 10, 120

func (a *abridged) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		a.text = append(a.text, line...)
		head, tail := a.lineStart+keptAtEachEnd, len(a.text)-keptAtEachEnd
		if a.dropped+len(a.text)-a.lineStart > longestLine {
			a.dropped += tail - head
			a.sum = crc64.Update(a.sum, crc64.MakeTable(crc64.ECMA), a.text[head:tail])
			a.text = slices.Delete(a.text, head, tail)
		}
		if line[len(line)-1] == '\n' {
			if a.dropped > 0 {
				a.text = slices.Insert(a.text, head, fmt.Appendf(nil, "[... %d bytes with checksum %016x ...]", a.dropped, a.sum)...)
			}
			*a = abridged{text: a.text, lineStart: len(a.text)}
		}
	}
	return len(data), nil
}
