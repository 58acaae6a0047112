package stdlib_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func parse(t *testing.T, text string) *ir.Module {
	module, err := parser.Parse("input.mlir", []byte(text))
	require.NoError(t, err, text)
	return module
}

func printed(t *testing.T, module *ir.Module, options ...printer.Option) string {
	var text strings.Builder
	require.NoError(t, printer.Print(&text, module, options...))
	return text.String()
}

// TestCases applies each archive's patterns.pdll or patterns.mlir to its input.mlir. The result must be the IR of
// expected.mlir, or else an error with the lines of error. The warnings must hold the lines of stderr.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			files, err := txtar.FS(archive)
			require.NoError(t, err)
			read := func(name string) string {
				text, _ := fs.ReadFile(files, name) // one that is left out is empty
				return string(text)
			}
			patterns, err := fs.Glob(files, "patterns.*")
			require.NoError(t, err)

			module, messages, wanted := parse(t, read("input.mlir")), "", read("stderr")
			engine, err := rewrite.Compile(rewrite.FS(files, patterns...))
			if err == nil {
				messages = engine.Warnings().Error()
				_, err = engine.Apply(t.Context(), module)
			}
			if read("error") != "" {
				require.Error(t, err)
				messages, wanted = err.Error(), read("error")
			} else {
				require.NoError(t, err)
				require.Equal(t, printed(t, parse(t, read("expected.mlir")), printer.Generic()), printed(t, parse(t, printed(t, module)), printer.Generic()))
				requireSameThroughPDL(t, engine, read("input.mlir"), printed(t, module))
			}
			for line := range strings.Lines(wanted) {
				require.Contains(t, messages, strings.TrimSpace(line))
			}
		})
	}
}

// requireSameThroughPDL checks that the patterns still give that output once they are written as PDL and read back.
func requireSameThroughPDL(t *testing.T, engine *rewrite.Engine, input, output string) {
	var pdl strings.Builder
	require.NoError(t, engine.WritePDL(&pdl))
	reread, err := rewrite.Compile(rewrite.Text("emitted.mlir", pdl.String()))
	require.NoError(t, err)
	module := parse(t, input)
	_, err = reread.Apply(t.Context(), module)
	require.NoError(t, err)
	require.Equal(t, output, printed(t, module))
}
