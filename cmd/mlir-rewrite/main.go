// Command mlir-rewrite applies PDLL patterns to MLIR text. Run it with -h for its flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/heap"
	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/report"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// The exit statuses.
const (
	statusDone = iota
	statusFault
	statusUsage
)

func main() {
	heap.CollectRarely()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// A command is one run of the program.
type command struct {
	*flags
	stdin          io.Reader
	stdout, stderr io.Writer
	// outStyle and errStyle say how reports are written to the two streams.
	outStyle, errStyle report.Style

	dialects *dialect.Set
	engine   *rewrite.Engine
	// moduleWorkers is each input's share of the workers.
	moduleWorkers int
	// hasRead tells the collector that an input has been parsed.
	hasRead    func()
	times      phaseTimes
	validation validationCounts
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	f, err := parseFlags(args)
	if err != nil {
		report.StyleFor(stderr, f.json).To(stderr).Error(err)
		if !f.json {
			_, _ = io.WriteString(stderr, "Run mlir-rewrite -h for the flags.\n")
		}
		return statusUsage
	}
	c := &command{
		flags: f, stdin: stdin, stdout: stdout, stderr: stderr, hasRead: func() {},
		outStyle: report.StyleFor(stdout, f.json), errStyle: report.StyleFor(stderr, f.json),
	}
	err = guarded("mlir-rewrite", c.dispatch)
	if err == nil {
		return statusDone
	}
	if !errors.Is(err, errReported) {
		c.errStyle.To(stderr).Error(err)
	}
	_, isUnknownName := errors.AsType[*rewrite.UnknownNameError](err)
	_, isUsage := errors.AsType[usageError](err)
	if isUnknownName || isUsage {
		return statusUsage
	}
	return statusFault
}

// A usageError is a mistake in the flags that shows only once files have been looked at.
type usageError struct{ error }

// errReported stands for faults that have already been written out.
var errReported = errors.New("failed")

func (c *command) dispatch() error {
	switch {
	case c.help:
		_, err := io.WriteString(c.stdout, usage)
		return err
	case c.version:
		_, err := fmt.Fprintln(c.stdout, "mlir-rewrite", version())
		return err
	case c.lsp:
		return c.serveEditor()
	case len(c.tests) > 0:
		return c.runTests()
	}

	inputs, err := expandFolders(c.inputs, ".mlir", ".mlirbc")
	if err != nil {
		return err
	}
	if c.inPlace || c.diff {
		inputs = onceEach(inputs)
	}
	c.moduleWorkers = max(1, c.workers/max(1, len(inputs)))
	c.hasRead = heap.Expect(sizeOfOnly(inputs))
	if err := c.compile(); err != nil {
		return err
	}
	if err := c.protectInputs(inputs); err != nil {
		return err
	}
	if err := c.checkBinaryOutput(inputs); err != nil {
		return err
	}
	c.errStyle.To(c.stderr).Error(c.engine.Warnings())
	switch {
	case c.list:
		return c.writeList()
	case c.emit == emitPDL:
		return c.writeOutput(nil, c.engine.WritePDL)
	case c.emit == emitBytecode:
		return c.writeOutput(nil, c.engine.WriteBytecode)
	}
	return c.runInputs(inputs)
}

func (c *command) loadDialects() error {
	dialects, err := dialect.Load(nil, c.dialectFiles, c.includeDirs)
	if err != nil {
		return err
	}
	c.dialects = dialects
	c.errStyle.To(c.stderr).Error(dialects.Warnings())
	return nil
}

func (c *command) compile() (err error) {
	defer c.times.since(phaseCompile, time.Now())
	if err := c.loadDialects(); err != nil {
		return err
	}
	c.engine, err = rewrite.Compile(c.engineOptions()...)
	return err
}

func (c *command) serveEditor() error {
	if err := c.loadDialects(); err != nil {
		return err
	}
	options := []pdl.Option{pdl.IncludeDirs(c.includeDirs...), pdl.IncludeFS(patterns.FS), pdl.Dialects(c.dialects)}
	return pdl.ServeLSP(context.Background(), c.stdin, c.stdout, options...)
}

func (c *command) engineOptions() []rewrite.Option {
	options := []rewrite.Option{rewrite.Dialects(c.dialects), rewrite.IncludeDirs(c.includeDirs...), rewrite.Workers(c.moduleWorkers)}
	return append(options, c.engineFlags...)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
