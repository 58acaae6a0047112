package omp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// A loop is named by its place among its siblings, which must not cost more as they grow in number.
func BenchmarkNameSiblingLoops(b *testing.B) {
	const loop = "omp.canonical_loop %i : i32 in range(%n) { omp.terminator }\n"
	for _, count := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			module, err := parser.Parse("in.mlir", []byte("func.func @f(%n: i32) {\n"+strings.Repeat(loop, count)+"return\n}"))
			require.NoError(b, err)
			for b.Loop() {
				require.NoError(b, printer.Print(io.Discard, module, printer.Reformat()))
			}
		})
	}
}
