package parser_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// repetitive returns functions whose lines repeat but for their names. In a line, $r is a new name and $i some index.
func repetitive(rng *rand.Rand, functions int, lines []string) string {
	var text strings.Builder
	for f := range functions {
		fmt.Fprintf(&text, "func.func @f%d(%%i0: index, %%i1: index, %%a_rather_long_name: index, %%m: memref<?x?xindex>, %%flag: i1) {\n", f)
		text.WriteString("  %pair:2 = \"demo.pair\"() : () -> (index, index)\n")
		names := []string{"%i0", "%i1", "%a_rather_long_name", "%pair#0", "%pair#1"}
		for n := range 200 {
			line := strings.NewReplacer("^$r", fmt.Sprint("^bb", n), "^a$r", fmt.Sprint("^a", n), "$r", fmt.Sprint("%r", n)).Replace(lines[rng.IntN(len(lines))])
			for strings.Contains(line, "$i") {
				line = strings.Replace(line, "$i", names[rng.IntN(len(names))], 1)
			}
			text.WriteString("  " + line + "\n")
		}
		text.WriteString("  return\n}\n")
	}
	return text.String()
}

// The parser's templates, the verifier's cache of ops and the printers' stencils all treat an op like an earlier one.
func TestShortcutsChangeNothing(t *testing.T) {
	lines := []string{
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
		"cf.br ^$r($i : index)\n^$r($r: index):",
		"cf.cond_br %flag, ^$r($i : index), ^$r($i : index)\n^$r($r: index):",
		"cf.cond_br %flag, ^a$r, ^$r($i : index) loc(#end)\n^$r($r: index):\n  cf.br ^a$r\n^a$r:",
		"\"demo.jump\"($i)[^$r] {text = \"^$r\"} : (index) -> ()\n^$r:",
	}
	engine, err := rewrite.Compile(rewrite.Text("swap.pdll", `Pattern => replace op<arith.muli>(a: Value, b: Value) with op<arith.subi>(b, a);`))
	require.NoError(t, err)
	// outcome gives the text in each style after a rewrite, or the error.
	outcome := func(text string, options ...parser.Option) string {
		m, err := parser.Parse("in.mlir", []byte(text+"#end = loc(\"c.py\":5:6)"), append(options, parser.Strict())...)
		if err != nil {
			return err.Error()
		}
		_, err = engine.Apply(t.Context(), m)
		require.NoError(t, err)
		return casetest.Print(t, m) + casetest.Print(t, m, printer.Reformat()) + casetest.Print(t, m, printer.Generic(), printer.DebugInfo())
	}
	// These differ from lines above in one respect, which makes them wrong.
	faults := []string{
		`%z = "arith.muli"(%i0, %m) : (index, memref<?x?xindex>) -> index`,
		`%z = "arith.muli"(%i0, %i1) : (index, index) -> i32`,
		`%z = "arith.muli"(%i0, %i1) <{overflowFlags = 1}> : (index, index) -> index`,
		"%z = arith.addi %i0, %m : index",
		"%z:2 = arith.addi %i0, %i1 : index",
		"cf.br ^bb999(%i0 : index)\n^bb998(%z: index):",
		"cf.br ^bb999(%i0 : index)\n^bb999(%z: i1):",
	}
	for seed := range uint64(len(faults)) {
		text := repetitive(rand.New(rand.NewPCG(seed, 2)), 3, lines)
		sound := outcome(text)
		require.NotContains(t, sound, "error:")
		require.Equal(t, outcome(text, parser.NoShortcuts()), sound)

		text = strings.TrimSuffix(text, "return\n}\n") + faults[seed] + "\n  return\n}\n"
		require.Contains(t, outcome(text), "error:")
		require.Equal(t, outcome(text, parser.NoShortcuts()), outcome(text))
	}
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
