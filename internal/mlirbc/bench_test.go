package mlirbc_test

import (
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// benchmarkRoundTrip reads, verifies and writes the bytecode of a text.
func benchmarkRoundTrip(b *testing.B, text string) {
	data := []byte(binaryOf(b, casetest.Parse(b, text)))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		module, err := parser.Parse("in.mlirbc", data)
		require.NoError(b, err)
		require.NoError(b, printer.Print(io.Discard, module, printer.Bytecode()))
	}
}

func BenchmarkOps(b *testing.B) {
	var text strings.Builder
	for f := range 1000 {
		fmt.Fprintf(&text, "llvm.func @f%d(%%p: !llvm.ptr, %%v0: i64) {\n", f)
		for v := range 100 {
			fmt.Fprintf(&text, "%%l%[1]d = llvm.load %%p : !llvm.ptr -> i64\n%%v%[2]d = llvm.add %%v%[1]d, %%l%[1]d overflow<nsw> : i64\n", v, v+1)
		}
		text.WriteString("llvm.return\n}\n")
	}
	benchmarkRoundTrip(b, text.String())
}

// BenchmarkWeights shows, in B/op, that 100 MB of weights are not copied.
func BenchmarkWeights(b *testing.B) {
	var text strings.Builder
	random, weights := rand.NewChaCha8([32]byte{}), make([]byte, 1_000_000)
	for i := range 100 {
		_, _ = random.Read(weights)
		fmt.Fprintf(&text, "%%w%d = stablehlo.constant dense<\"0x%s\"> : tensor<500x500xf32>\n", i, hex.EncodeToString(weights))
	}
	benchmarkRoundTrip(b, text.String())
}
