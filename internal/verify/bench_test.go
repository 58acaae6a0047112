package verify_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// BenchmarkModule verifies the file that MLIR_REWRITE_INPUT names, on one core.
func BenchmarkModule(b *testing.B) {
	path := os.Getenv("MLIR_REWRITE_INPUT")
	if path == "" {
		b.Skip("set MLIR_REWRITE_INPUT to a large MLIR file")
	}
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	module, err := parser.Parse(path, text, parser.Unverified())
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		require.Nil(b, verify.Module(b.Context(), inside(module), 1))
	}
}
