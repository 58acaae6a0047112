package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/expect"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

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

func (j *job) processPart(text []byte, p part, out io.Writer) (warnings diag.List, err error) {
	m, err := j.parse(j.name(), text, parser.Part(p.start, p.end))
	if err != nil {
		return nil, err
	}
	warnings = m.Warnings()
	var more diag.List
	switch {
	case j.explain > 0:
		err = j.writeExplanations(m, out)
	case j.find:
		more, err = j.writeMatches(m, out)
	default:
		more, err = j.writeRewritten(m, out)
	}
	return append(warnings, more...), err
}

func inside(m *ir.Module) *store.Module { return (*store.ModuleHandle)(m).Module() }

// parse is parser.Parse, with its two phases timed apart.
func (c *command) parse(name string, text []byte, options ...parser.Option) (*ir.Module, error) {
	options = append(options, parser.Dialects(c.engine.Dialects()), parser.Workers(c.moduleWorkers), parser.Unverified())
	if c.strict {
		options = append(options, parser.Strict())
	}
	start := time.Now()
	m, err := parser.Parse(name, text, options...)
	c.times.since(phaseParse, start)
	if err != nil {
		return nil, err
	}
	defer c.times.since(phaseVerify, time.Now())
	if fault := verify.Module(context.Background(), inside(m), c.moduleWorkers); fault != nil {
		return nil, diag.List{fault.Error}
	}
	return m, nil
}

func (j *job) writeRewritten(m *ir.Module, out io.Writer) (diag.List, error) {
	result, err := j.engine.Apply(context.Background(), m)
	j.record(result)
	if err != nil {
		return result.Warnings, err
	}
	defer j.times.since(phasePrint, time.Now())
	if j.dot {
		return result.Warnings, writeGraph(out, m, result.Created())
	}
	return result.Warnings, printer.Print(out, m, j.printerOptions()...)
}

func (j *job) record(result *rewrite.Result) {
	j.times.add(phaseRewrite, result.RewriteTime)
	j.times.add(phaseVerify, result.VerifyTime)
	for _, event := range result.Trace {
		j.errStyle.To(&j.messages).Rewrite(event)
	}
	for i, n := range j.counts {
		result.Counts[i] += n
	}
	j.counts = result.Counts
}

func (f *flags) printsAfresh() bool { return f.reformat || f.generic || f.debugInfo }

func (c *command) printerOptions() []printer.Option {
	options := []printer.Option{printer.Workers(c.moduleWorkers)}
	if c.reformat {
		options = append(options, printer.Reformat())
	}
	if c.generic {
		options = append(options, printer.Generic())
	}
	if c.debugInfo {
		options = append(options, printer.DebugInfo())
	}
	return options
}
