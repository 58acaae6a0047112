package odsload_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// BenchmarkLoad loads the file that MLIR_REWRITE_TD names, with the include directories that follow it in the same
// path list. With none, it loads a thousand declared ops.
func BenchmarkLoad(b *testing.B) {
	paths := filepath.SplitList(os.Getenv("MLIR_REWRITE_TD"))
	if len(paths) == 0 {
		paths = []string{writeManyOps(b, 1000)}
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := odsload.Load(paths[0], paths[1:], ods.Builtin())
		require.NoError(b, err)
	}
}

func writeManyOps(b *testing.B, count int) string {
	var text strings.Builder
	text.WriteString("include \"mlir-rewrite/Syntax.td\"\n")
	for i := range count {
		fmt.Fprintf(&text, `def : DeclareOp<"toy.op%d"> { let operands = ["a: I32", "b"]; let results = ["r"]; let traits = ["Pure"]; }`+"\n", i)
	}
	path := filepath.Join(b.TempDir(), "toy.td")
	require.NoError(b, os.WriteFile(path, []byte(text.String()), 0o600))
	return path
}
