package stdlib_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// TestCases applies each archive's patterns.pdll or patterns.mlir to its input.mlir. The result must be the IR of
// expected.mlir, or else an error with the lines of error. The warnings must hold the lines of stderr.
func TestCases(t *testing.T) {
	casetest.Each(t, "testdata/*.txtar", func(t *testing.T, c casetest.Case) {
		files, err := txtar.FS(c.Archive)
		require.NoError(t, err)
		read := func(name string) string {
			text, _ := fs.ReadFile(files, name) // one that is left out is empty
			return string(text)
		}
		patterns, err := fs.Glob(files, "patterns.*")
		require.NoError(t, err)

		module, messages, wanted := casetest.Parse(t, read("input.mlir")), "", read("stderr")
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
			require.Equal(t, casetest.Print(t, casetest.Parse(t, read("expected.mlir")), printer.Generic()), casetest.Print(t, casetest.Parse(t, casetest.Print(t, module)), printer.Generic()))
			requireSameThroughPDL(t, engine, read("input.mlir"), casetest.Print(t, module))
		}
		for line := range strings.Lines(wanted) {
			require.Contains(t, messages, strings.TrimSpace(line))
		}
	})
}

// requireSameThroughPDL checks that the patterns still give that output once they are written as PDL and read back.
func requireSameThroughPDL(t *testing.T, engine *rewrite.Engine, input, output string) {
	var pdl strings.Builder
	require.NoError(t, engine.WritePDL(&pdl))
	reread, err := rewrite.Compile(rewrite.Text("emitted.mlir", pdl.String()))
	require.NoError(t, err)
	module := casetest.Parse(t, input)
	_, err = reread.Apply(t.Context(), module)
	require.NoError(t, err)
	require.Equal(t, output, casetest.Print(t, module))
}
