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
	"time"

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

// A suite is one run of cases, each with an engine of its own.
type suite struct {
	*command
	// patterns holds those of all the cases, once for each name, and counts how often they fired.
	patterns []rewrite.Pattern
	counts   []int
	// warned holds the warnings about patterns, which every case would repeat for those on the command line.
	warned map[string]bool
}

func (c *command) runTests() error {
	cases, err := expandFolders(c.tests, ".txtar")
	if err != nil {
		return err
	}
	if err := c.loadDialects(); err != nil {
		return err
	}
	c.moduleWorkers = c.workers
	s := &suite{command: c, warned: map[string]bool{}}
	defer func() { c.reportTotals(s.patterns, s.counts) }()
	failed := 0
	for _, in := range cases {
		if err := guarded(in.name(), func() error { return s.runCase(in) }); err != nil {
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

func (s *suite) runCase(in input) error {
	saved, err := s.read(in)
	if err != nil {
		return err
	}
	archive := parseCase(saved)
	file := func(name string) int {
		return slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
	}
	if file(caseInput) < 0 || file(caseExpected) < 0 && !s.update {
		return fmt.Errorf("%s needs both %s and %s, each below a line such as \"-- %[2]s --\"", in.name(), caseInput, caseExpected)
	}
	if err := s.compileCase(in, archive); err != nil {
		return err
	}
	actual, err := s.rewriteCase(in, archive.Files[file(caseInput)].Data)
	if err != nil {
		return err
	}
	if file(caseExpected) < 0 {
		archive.Files = append(archive.Files, txtar.File{Name: caseExpected})
	}
	expected := &archive.Files[file(caseExpected)]
	if err := s.compare(in, expected.Data, actual); err == nil || !s.update {
		return err
	}

	var text bytes.Buffer
	if err := printer.Print(&text, actual, s.printerOptions()...); err != nil {
		return err
	}
	expected.Data = text.Bytes()
	if err := textfile.Replace(in.path, saved, formatCase(archive, saved)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(s.stdout, "updated %s\n", in.name())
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

// compileCase compiles the case's own patterns, after those on the command line.
func (s *suite) compileCase(in input, archive *txtar.Archive) error {
	defer s.times.since(phaseCompile, time.Now())
	files, err := txtar.FS(archive)
	if err != nil {
		return err
	}
	options := append(s.engineOptions(), rewrite.IncludeDirs(filepath.Dir(in.path)))
	var other string
	for _, f := range archive.Files {
		if f.Name == "patterns.pdll" || f.Name == "patterns.mlir" {
			options = append(options, rewrite.FS(files, f.Name))
		} else if strings.HasSuffix(f.Name, ".pdll") {
			other = f.Name
		}
	}
	s.engine, err = rewrite.Compile(options...)
	if err != nil {
		return err
	}
	if other != "" && len(s.engine.Patterns()) == 0 {
		return fmt.Errorf("%s applies no pattern; a case's own are in the section patterns.pdll, and not in %s", in.name(), other)
	}
	for _, warning := range s.engine.Warnings() {
		if text := warning.Error(); !s.warned[text] {
			s.warned[text] = true
			s.warn(in, diag.List{warning})
		}
	}
	return nil
}

func (s *suite) rewriteCase(in input, text []byte) (*ir.Module, error) {
	m, err := s.parseSection(caseInput, text)
	if err != nil {
		return nil, err
	}
	result, err := s.engine.Apply(context.Background(), m)
	s.tally(result, s.stderr)
	s.warn(in, slices.Concat(m.Warnings(), result.Warnings))
	for i, p := range s.engine.Patterns() {
		at := slices.IndexFunc(s.patterns, func(known rewrite.Pattern) bool { return known.Name == p.Name })
		if at < 0 {
			at, s.patterns, s.counts = len(s.patterns), append(s.patterns, p), append(s.counts, 0)
		}
		s.counts[at] += result.Counts[i]
	}
	return m, err
}

// warn names the case, since its sections have the same names as every other's.
func (s *suite) warn(in input, warnings diag.List) {
	for _, warning := range warnings {
		s.errStyle.To(s.stderr).Error(warning.Note(diag.Span{}, "in the case %s", in.name()))
	}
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
	if err := errors.Join(printer.Print(&want, expected, form), printer.Print(&got, actual, form)); err != nil {
		return err
	}
	if want.String() == got.String() || slices.Equal(tokensOf(want.String()), tokensOf(got.String())) {
		return nil
	}
	return fmt.Errorf("the result of %s is not as expected:\n%s", in.name(),
		strings.TrimSuffix(udiff.Unified("expected", "actual", want.String(), got.String()), "\n"))
}

// tokensOf drops the white space and the comments, which the printer keeps in the text that it cannot read.
func tokensOf(text string) []string {
	tokens := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|[\w$.]+|\S`).FindAllString(text, -1)
	return slices.DeleteFunc(tokens, func(token string) bool { return strings.HasPrefix(token, "//") })
}
