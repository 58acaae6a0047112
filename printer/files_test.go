package printer_test

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

var benchFiles = flag.String("files", "", "a glob of real files for BenchmarkFiles")

func BenchmarkFiles(b *testing.B) {
	paths, err := filepath.Glob(*benchFiles)
	require.NoError(b, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(b, err)
		m := (*ir.Module)(parse(b, string(data)).Handle())
		for name, option := range map[string]printer.Option{"reformat": printer.Reformat(), "locations": printer.DebugInfo()} {
			b.Run(filepath.Base(path)+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					require.NoError(b, printer.Print(io.Discard, m, option))
				}
			})
		}
	}
}
