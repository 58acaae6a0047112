package format_test

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

const opsPerRound = 6

func commonOps(rounds int) []byte {
	var text strings.Builder
	text.WriteString("func.func @f(%a: i32, %x: f32, %m: memref<8xi32>, %i: index) {\n")
	for i := range rounds {
		fmt.Fprintf(&text, `  %%s%[1]d = arith.addi %%a, %%a : i32
  %%c%[1]d = arith.cmpi slt, %%a, %%s%[1]d : i32
  %%t%[1]d = arith.select %%c%[1]d, %%a, %%s%[1]d : i32
  %%l%[1]d = memref.load %%m[%%i] : memref<8xi32>
  %%f%[1]d = arith.mulf %%x, %%x : f32
  memref.store %%t%[1]d, %%m[%%i] : memref<8xi32>
`, i)
	}
	text.WriteString("  return\n}\n")
	return []byte(text.String())
}

func TestCommonOpsDoNotAllocate(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-gcflags" || s.Key == "-race" }) {
		t.Skip("the compiler's flags change what stays on the stack")
	}
	const rounds = 2000
	text := commonOps(rounds)
	allocations := testing.AllocsPerRun(1, func() {
		m, err := parser.Parse("in.mlir", text, parser.Workers(1), parser.Unverified())
		require.NoError(t, err)
		require.NoError(t, printer.Print(io.Discard, m, printer.Reformat(), printer.Workers(1)))
	})
	require.Less(t, allocations, rounds/2.0)
}

func BenchmarkParse(b *testing.B) {
	const rounds = 10000
	text := commonOps(rounds)
	for b.Loop() {
		_, err := parser.Parse("in.mlir", text, parser.Workers(1), parser.Unverified())
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rounds*opsPerRound), "ns/mlir-op")
}

func BenchmarkPrint(b *testing.B) {
	const rounds = 10000
	m, err := parser.Parse("in.mlir", commonOps(rounds))
	require.NoError(b, err)
	for b.Loop() {
		require.NoError(b, printer.Print(io.Discard, m, printer.Reformat(), printer.Workers(1)))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rounds*opsPerRound), "ns/mlir-op")
}
