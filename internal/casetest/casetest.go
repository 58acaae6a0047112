// Package casetest serves the tests whose cases are txtar files. Use it from an external test package, since it imports
// the parser and the printer.
package casetest

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// A Case is a txtar file.
type Case struct {
	*txtar.Archive
	Path string
}

// Read returns the case at path.
func Read(t testing.TB, path string) Case {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	return Case{archive, path}
}

// Glob returns the cases whose paths match, of which there must be one.
func Glob(t testing.TB, pattern string) []Case {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return mapped.Slice(paths, func(path string) Case { return Read(t, path) })
}

// Each runs a subtest for each case whose path matches.
func Each(t *testing.T, pattern string, test func(*testing.T, Case)) {
	t.Helper()
	for _, c := range Glob(t, pattern) {
		name := strings.TrimPrefix(filepath.ToSlash(c.Path), "testdata/")
		t.Run(strings.TrimSuffix(name, ".txtar"), func(t *testing.T) { test(t, c) })
	}
}

// Texts returns the files of the case by name.
func (c Case) Texts() map[string]string {
	texts := map[string]string{}
	for _, file := range c.Files {
		texts[file.Name] = string(file.Data)
	}
	return texts
}

// Save writes the case back, for a test that updates what it expects.
func (c Case) Save(t testing.TB) {
	t.Helper()
	require.NoError(t, os.WriteFile(c.Path, txtar.Format(c.Archive), 0o666))
}

// Parse returns the module of a text that must be valid.
func Parse(t testing.TB, text string, options ...parser.Option) *ir.Module {
	t.Helper()
	module, err := parser.Parse("input.mlir", []byte(text), options...)
	require.NoError(t, err, "in:\n%s", text)
	return module
}

// Print returns the text of a module that must be printable.
func Print(t testing.TB, module *ir.Module, options ...printer.Option) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, printer.Print(&text, module, options...))
	return text.String()
}

// RequireLines fails unless text holds each of the lines.
func RequireLines(t testing.TB, text, lines string) {
	t.Helper()
	for line := range strings.Lines(lines) {
		require.Contains(t, text, strings.TrimSpace(line))
	}
}

// Dialects returns what is inside a set. A nil set stands for the built-in one.
func Dialects(set *dialect.Set) syntax.Dialects {
	return (*syntax.DialectsHandle)(cmp.Or(set, dialect.Builtin())).Dialects()
}
