package passes_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// TestExpectedOutputs checks each NAME.expected.mlir, which is the output of: mlir-rewrite -p NAME.pdll NAME.mlir
// If there is a NAME-subset.td, it is given with --dialect.
func TestExpectedOutputs(t *testing.T) {
	paths, err := filepath.Glob("*.expected.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".expected.mlir")
		t.Run(name, func(t *testing.T) {
			subset, err := filepath.Glob(name + "-subset.td")
			require.NoError(t, err)
			dialects, err := dialect.Load(dialect.Builtin(), subset, nil)
			require.NoError(t, err)
			engine, err := rewrite.Compile(rewrite.Dialects(dialects), rewrite.File(name+".pdll"))
			require.NoError(t, err)
			input, err := os.ReadFile(name + ".mlir")
			require.NoError(t, err)
			module, err := parser.Parse(name+".mlir", input, parser.Dialects(engine.Dialects()), parser.Strict())
			require.NoError(t, err)
			result, err := engine.Apply(t.Context(), module)
			require.NoError(t, err)
			require.Empty(t, append(engine.Warnings(), result.Warnings...))

			var output strings.Builder
			require.NoError(t, printer.Print(&output, module))
			expected, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, string(expected), output.String())
		})
	}
}

func TestGeluLeavesItsOwnOutput(t *testing.T) {
	engine, err := rewrite.Compile(rewrite.File("gelu.pdll"))
	require.NoError(t, err)
	output, err := os.ReadFile("gelu.expected.mlir")
	require.NoError(t, err)
	module, err := parser.Parse("gelu.expected.mlir", output)
	require.NoError(t, err)
	result, err := engine.Apply(t.Context(), module)
	require.NoError(t, err)
	require.False(t, result.Changed)
}
