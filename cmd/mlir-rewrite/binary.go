package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"
	"unsafe"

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
	var before, after bytes.Buffer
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
		return warnings, writeDiff(j.out, j.input, before.Bytes(), after.Bytes())
	}
	var rewritten pieces
	if err := printer.Print(&rewritten, m, printer.Bytecode()); err != nil {
		return warnings, err
	}
	if j.check {
		return warnings, j.listAsChanged()
	}
	return warnings, textfile.Replace(j.path, data, rewritten...)
}

func (j *job) printWithGradients(out *bytes.Buffer, first *ir.Module) error {
	for m := range inside(first).WithGradients() {
		if m != inside(first) {
			out.WriteString(splitMarker + "\n")
		}
		if err := printer.Print(out, (*ir.Module)(m.Handle()), j.printerOptions()...); err != nil {
			return err
		}
	}
	return nil
}

// pieces holds what is written to it, and shares the strings, so that weights are not copied on their way to a file.
type pieces [][]byte

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, bytes.Clone(data))
	return len(data), nil
}

func (p *pieces) WriteString(data string) (int, error) {
	*p = append(*p, unsafe.Slice(unsafe.StringData(data), len(data)))
	return len(data), nil
}
