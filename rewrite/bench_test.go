package rewrite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

const peepholes = `#include "mlir/Dialect/Arith/IR/ArithOps.td"
Constraint Constant(v: Attr) => op<arith.constant> {value = v};
Pattern AddZero => replace op<arith.addi>(x: Value, Constant(attr<"0 : i32">)) with x;
Pattern MulOne => replace op<arith.muli>(x: Value, Constant(attr<"1 : i32">)) with x;
Pattern MulTwo => replace op<arith.muli>(x: Value, Constant(attr<"2 : i32">)) with op<arith.addi>(x, x);
Pattern SubThenAdd => replace op<arith.addi>(op<arith.subi>(a: Value, b: Value), b) with a;
Pattern AndSelf => replace op<arith.andi>(x: Value, x) with x;
`

// arithmetic returns functions in which about one op in five is rewritten by peepholes.
func arithmetic(functions, ops int) []byte {
	hits := []string{"addi %%v%d, %%c0", "muli %%v%d, %%c1", "muli %%v%d, %%c2", "andi %%v%[1]d, %%v%[1]d"}
	misses := []string{"addi %%v%d, %%c2", "muli %%v%d, %%k", "andi %%v%d, %%k", "shrui %%v%d, %%c1", "xori %%v%d, %%k"}
	random := rand.New(rand.NewPCG(1, 1))
	var text []byte
	for f := range functions {
		text = fmt.Appendf(text, "func.func @f%d(%%v0: i32, %%k: i32) -> i32 {\n", f)
		for c := range 3 {
			text = fmt.Appendf(text, "  %%c%[1]d = arith.constant %[1]d : i32\n", c)
		}
		for v := range ops {
			from := misses
			if random.IntN(5) == 0 {
				from = hits
			}
			text = fmt.Appendf(text, "  %%v%d = arith.%s : i32\n", v+1, fmt.Sprintf(from[random.IntN(len(from))], v))
		}
		text = fmt.Appendf(text, "  return %%v%d : i32\n}\n", ops)
	}
	return text
}

// lowerings returns two patterns for each of so many op names.
func lowerings(names int) string {
	var text strings.Builder
	for i := range names {
		fmt.Fprintf(&text, `
Pattern Lower%[1]d => replace op<src.op%[1]d>(a: Value, b: Value) {axis = v: Attr} -> (t: Type)
  with op<dst.op%[1]d>(op<dst.cast>(a) -> (t), b) {dim = v} -> (t);
Pattern Fuse%[1]d with benefit(1) => replace op<src.op%[1]d>(op<dst.cast>(a: Value).0, b: Value) {axis = attr<"0">} -> (t: Type)
  with op<dst.fused%[1]d>(a, b) -> (t);`, i)
	}
	return text.String()
}

// unlowered returns functions in which every op but the last is rewritten by lowerings.
func unlowered(names, functions, ops int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	var text []byte
	for f := range functions {
		text = fmt.Appendf(text, "func.func @f%d(%%v0: f32) -> f32 {\n", f)
		for v := range ops {
			text = fmt.Appendf(text, "  %%v%d = \"src.op%d\"(%%v%d, %%v%d) {axis = %d} : (f32, f32) -> f32\n",
				v+1, random.IntN(names), v, random.IntN(v+1), random.IntN(3))
		}
		text = fmt.Appendf(text, "  return %%v%d : f32\n}\n", ops)
	}
	return text
}

// benchmarkApply reports the driver's time apart from that of verification.
func benchmarkApply(b *testing.B, patterns string, input []byte) {
	engine, err := rewrite.Compile(rewrite.Text("bench.pdll", patterns), rewrite.Workers(1))
	require.NoError(b, err)
	b.ReportAllocs()
	var seconds float64
	for b.Loop() {
		b.StopTimer()
		module, err := parser.Parse("bench.mlir", input, parser.Unverified())
		require.NoError(b, err)
		b.StartTimer()
		result, err := engine.Apply(b.Context(), module)
		require.NoError(b, err)
		seconds += result.RewriteTime.Seconds()
	}
	b.ReportMetric(1000*seconds/float64(b.N), "driver-ms/op")
}

func BenchmarkPeephole(b *testing.B) { benchmarkApply(b, peepholes, arithmetic(2000, 250)) }

func BenchmarkOneFunction(b *testing.B) { benchmarkApply(b, peepholes, arithmetic(1, 500_000)) }

func BenchmarkLowering(b *testing.B) { benchmarkApply(b, lowerings(200), unlowered(200, 1000, 250)) }

// BenchmarkMatch shows how the time to match 500,000 ops grows with the number of patterns, and of names among the ops.
// Two patterns are tried on each op, and both fail on its attribute.
func BenchmarkMatch(b *testing.B) {
	for _, size := range []struct{ patterns, names int }{{10, 5}, {10_000, 5}, {10_000, 5_000}} {
		b.Run(fmt.Sprintf("%dpatterns/%dnames", size.patterns, size.names), func(b *testing.B) {
			input := bytes.ReplaceAll(unlowered(size.names, 2000, 250), []byte("axis"), []byte("axes"))
			benchmarkApply(b, lowerings(size.patterns/2), input)
		})
	}
}

// BenchmarkBytecode compiles 4,000 checked patterns.
func BenchmarkBytecode(b *testing.B) {
	file, err := pdl.Parse("bench.pdll", []byte(lowerings(2000)))
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		_, err := bytecode.Compile(file)
		require.NoError(b, err)
	}
}
