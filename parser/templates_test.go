package parser_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// repetitive returns functions whose lines repeat but for their names. In a line, $r is a new result and $i some index.
func repetitive(rng *rand.Rand, functions int, lines []string) string {
	var text strings.Builder
	for f := range functions {
		fmt.Fprintf(&text, "func.func @f%d(%%i0: index, %%i1: index, %%a_rather_long_name: index, %%m: memref<?x?xindex>) {\n", f)
		text.WriteString("  %pair:2 = \"demo.pair\"() : () -> (index, index)\n")
		names := []string{"%i0", "%i1", "%a_rather_long_name", "%pair#0", "%pair#1"}
		for n := range 200 {
			line := strings.ReplaceAll(lines[rng.IntN(len(lines))], "$r", fmt.Sprint("%r", n))
			for strings.Contains(line, "$i") {
				line = strings.Replace(line, "$i", names[rng.IntN(len(names))], 1)
			}
			text.WriteString("  " + line + "\n")
		}
		text.WriteString("  return\n}\n")
	}
	return text.String()
}

func TestRepeatedLinesReadAsTheyDoInFull(t *testing.T) {
	text := repetitive(rand.New(rand.NewPCG(1, 2)), 20, []string{
		"$r = arith.addi $i, $i : index",
		"arith.addi $i, $i : index",
		"$r = arith.addi $i, $i : index loc(\"a.py\":1:2)",
		"$r = arith.addi $i, $i : index\n  loc(\"b.py\":3:4)",
		"$r = affine.load %m[$i, $i + 1] : memref<?x?xindex>",
		"$r = affine.load %m[symbol($i), $i] : memref<?x?xindex>",
		"memref.store $i, %m[$i, $i] : memref<?x?xindex>",
		"$r = affine.apply affine_map<(a, b) -> (a + b)>($i, $i)",
		"$r = affine.apply affine_map<(a, b) -> (a + b)>($i, $i)\n  {demo.late}",
		"$r:2 = \"demo.two\"($i) {text = \"%i0\"} : (index) -> (index, index)",
		"$r = \"arith.muli\"($i, $i) : (index, index) -> index",
		"gpu.barrier",
	})
	generic := func(text string) string {
		m, err := parser.Parse("in.mlir", []byte(text))
		require.NoError(t, err)
		var out strings.Builder
		require.NoError(t, printer.Print(&out, m, printer.Generic(), printer.DebugInfo()))
		return out.String()
	}
	// A comment ahead of each line end keeps every op from filling its line.
	require.Equal(t, generic(strings.ReplaceAll(text, "\n", " //\n")), generic(text))
}

func BenchmarkParse(b *testing.B) {
	text := []byte(repetitive(rand.New(rand.NewPCG(1, 2)), 500, []string{
		"$r = arith.addi $i, $i : index", "$r = arith.cmpi slt, $i, $i : index", "$r = memref.load %m[$i, $i] : memref<?x?xindex>",
	}))
	for name, input := range map[string][]byte{"repeated": text, "distinct": []byte(strings.ReplaceAll(string(text), "\n", " //\n"))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				_, err := parser.Parse("in.mlir", input, parser.Unverified())
				require.NoError(b, err)
			}
		})
	}
	b.Run("verify", func(b *testing.B) {
		m, err := parser.Parse("in.mlir", text)
		require.NoError(b, err)
		for b.Loop() {
			require.NoError(b, m.Verify())
		}
	})
}
