package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// The files of a case.
const (
	caseInput    = "input.mlir"
	caseExpected = "expected.mlir"
)

func (c *command) runTests() error {
	cases, err := expandFolders(c.tests, ".txtar")
	if err != nil {
		return err
	}
	if err := c.loadDialects(); err != nil {
		return err
	}
	c.moduleWorkers = c.workers
	defer c.reportValidation()
	failed := 0
	for _, in := range cases {
		if err := guarded(in.name(), func() error { return c.runCase(in) }); err != nil {
			failed++
			_, _ = fmt.Fprintf(c.stdout, "FAIL %s\n", in.name())
			c.errStyle.To(c.stderr).Error(err)
		}
	}
	if _, err := fmt.Fprintf(c.stdout, "%d passed, %d failed\n", len(cases)-failed, failed); err != nil || failed == 0 {
		return err
	}
	return errReported
}

func (c *command) runCase(in input) error {
	saved, err := c.read(in)
	if err != nil {
		return err
	}
	archive := parseCase(saved)
	file := func(name string) int {
		return slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
	}
	if file(caseInput) < 0 || file(caseExpected) < 0 && !c.update {
		return fmt.Errorf("%s needs both %s and %s, each below a line such as \"-- %[2]s --\"", in.name(), caseInput, caseExpected)
	}
	actual, err := c.rewriteCase(in, archive, archive.Files[file(caseInput)].Data)
	if err != nil {
		return err
	}
	if file(caseExpected) < 0 {
		archive.Files = append(archive.Files, txtar.File{Name: caseExpected})
	}
	expected := &archive.Files[file(caseExpected)]
	if err := c.compare(in, expected.Data, actual); err == nil || !c.update {
		return err
	}

	var text bytes.Buffer
	if err := printer.Print(&text, actual, c.printerOptions()...); err != nil {
		return err
	}
	expected.Data = text.Bytes()
	if err := textfile.Replace(in.path, saved, formatCase(archive, saved)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.stdout, "updated %s\n", in.name())
	return err
}

// parseCase reads a case as an editor may have saved it.
func parseCase(saved []byte) *txtar.Archive {
	text := bytes.TrimPrefix(saved, []byte(byteOrderMark))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	// Blanks after a section's heading would silently join it to the section above.
	text = regexp.MustCompile(`(?m)^(-- .* --)[ \t]+$`).ReplaceAll(text, []byte("$1"))
	return txtar.Parse(text)
}

// formatCase writes a case with the line ends and the byte order mark that it was saved with.
func formatCase(archive *txtar.Archive, saved []byte) []byte {
	text := txtar.Format(archive)
	if bytes.Contains(saved, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(saved, []byte(byteOrderMark)) {
		text = append([]byte(byteOrderMark), text...)
	}
	return text
}

func (c *command) parseSection(name string, text []byte) (*ir.Module, error) {
	return c.parse(wholeOf(diag.NewSource(name, text)).Span)
}

// rewriteCase applies the case's own patterns, after those on the command line, to its input.
func (c *command) rewriteCase(in input, archive *txtar.Archive, text []byte) (*ir.Module, error) {
	files, err := txtar.FS(archive)
	if err != nil {
		return nil, err
	}
	options := append(c.engineOptions(), rewrite.IncludeDirs(filepath.Dir(in.path)))
	for _, f := range archive.Files {
		if f.Name == "patterns.pdll" || f.Name == "patterns.mlir" {
			options = append(options, rewrite.FS(files, f.Name))
		}
	}
	c.engine, err = rewrite.Compile(options...)
	if err != nil {
		return nil, err
	}
	m, err := c.parseSection(caseInput, text)
	if err != nil {
		return nil, err
	}
	result, err := c.engine.Apply(context.Background(), m)
	c.validation.add(result)
	return m, err
}

// compare fails unless the expected text is the same IR, whatever its names, comments and syntax.
func (c *command) compare(in input, expectedText []byte, actual *ir.Module) error {
	expected, err := c.parseSection(caseExpected, expectedText)
	if err != nil {
		return err
	}
	form := printer.Generic()
	if len(inside(expected).OpaqueOps)+len(inside(actual).OpaqueOps) > 0 {
		form = printer.Reformat()
	}
	var want, got strings.Builder
	if err := errors.Join(printer.Print(&want, expected, form), printer.Print(&got, actual, form)); err != nil || want.String() == got.String() {
		return err
	}
	return fmt.Errorf("the result of %s is not as expected:\n%s", in.name(),
		strings.TrimSuffix(udiff.Unified("expected", "actual", want.String(), got.String()), "\n"))
}
