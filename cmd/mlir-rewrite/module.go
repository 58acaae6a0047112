package main

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func (j *job) processPart(text diag.Span, out io.Writer) (warnings diag.List, err error) {
	m, err := j.parse(text)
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

// parse is parser.ParseSpan, with its two phases timed apart.
func (c *command) parse(text diag.Span) (*ir.Module, error) {
	options := []parser.Option{parser.Dialects(c.engine.Dialects()), parser.Workers(c.moduleWorkers), parser.Unverified()}
	if c.strict {
		options = append(options, parser.Strict())
	}
	if c.verifyDiagnostics {
		options = append(options, parser.RefuseMisfits())
	}
	start := time.Now()
	m, err := parser.ParseSpan(text, options...)
	c.hasRead()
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
	if j.check && pointsToOpaqueOp(result.Warnings, m) {
		j.isInconclusive = true
	}
	defer j.times.since(phasePrint, time.Now())
	if j.dot {
		return result.Warnings, writeGraph(out, m, result.Created())
	}
	return result.Warnings, printer.Print(out, m, j.printerOptions()...)
}

func pointsToOpaqueOp(warnings diag.List, m *ir.Module) bool {
	places := map[diag.Span]bool{}
	for _, warning := range warnings {
		places[warning.Span] = true
	}
	return slices.ContainsFunc(inside(m).OpaqueOps, func(op store.Op) bool { return !op.Erased() && places[op.Place()] })
}

func (j *job) record(result *rewrite.Result) {
	j.tally(result, &j.messages)
	for i, n := range j.counts {
		result.Counts[i] += n
	}
	j.counts = result.Counts
}

// tally adds a result to the run's totals, and writes its trace.
func (c *command) tally(result *rewrite.Result, messages io.Writer) {
	c.times.add(phaseRewrite, result.RewriteTime)
	c.times.add(phaseVerify, result.VerifyTime)
	c.validation.add(result)
	for _, event := range result.Trace {
		c.errStyle.To(messages).Rewrite(event)
	}
}

func (c *command) printerOptions() []printer.Option {
	options := []printer.Option{printer.Workers(c.moduleWorkers)}
	if c.emitsBinary {
		options = append(options, printer.Bytecode())
	}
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
