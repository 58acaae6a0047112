package printer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// The text of an op is reused for later ones like it. Each module here is in the form that it is printed in.
func TestSimilarOpsKeepTheirDifferences(t *testing.T) {
	const head = "module {\n  func.func @f(%arg0: index, %arg1: index, %arg2: memref<4x4xf32>, %arg3: tensor<2xf32>) {\n"
	for name, lines := range map[string][]string{
		"repeated operands": {
			"%0 = arith.addi %arg0, %arg0 : index",
			"%1 = arith.addi %arg1, %0 : index",
			"%2 = arith.addi %1, %1 : index",
			"%3 = arith.addi %2, %arg0 : index",
		},
		"names and properties": {
			`%0 = "demo.a"(%arg0) {n = 1 : i64} : (index) -> index`,
			`%1 = "demo.b"(%0) {n = 1 : i64} : (index) -> index`,
			`%2 = "demo.b"(%1) <{p}> {n = 1 : i64} : (index) -> index`,
			`"demo.b"(%1, %2) {n = 1 : i64} : (index, index) -> ()`,
			`%3:2 = "demo.b"() {n = 1 : i64} : () -> (index, index)`,
			`%4 = "demo.a"(%3#1) {n = 1 : i64} : (index) -> index`,
		},
		"a fit that depends on the definers": {
			`%0:2 = "demo.pair"() : () -> (index, index)`,
			"%1 = affine.load %arg2[%arg0, %arg1] : memref<4x4xf32>",
			`%2 = "affine.load"(%arg2, %0#0, %0#1) <{map = #map}> : (memref<4x4xf32>, index, index) -> f32`,
			"%3 = affine.load %arg2[%arg1, %arg0] : memref<4x4xf32>",
		},
		"carried spellings": {
			`%0 = "stablehlo.transpose"(%arg3) <{permutation = array<i64: 0>}> : (tensor<2xf32>) -> tensor<2xf32>`,
			`%1 = "stablehlo.transpose"(%0) {permutation = array<i64: 0>} : (tensor<2xf32>) -> tensor<2xf32>`,
			`%2 = "stablehlo.transpose"(%1) <{permutation = array<i64: 0>}> : (tensor<2xf32>) -> tensor<2xf32>`,
		},
		"successors": {
			`%0 = "demo.test"() : () -> i1`,
			"cf.cond_br %0, ^bb1, ^bb1\n  ^bb1:  // 2 preds: ^bb0, ^bb0",
			"cf.cond_br %0, ^bb2, ^bb3\n  ^bb2:  // pred: ^bb1",
			"cf.cond_br %0, ^bb4, ^bb3\n  ^bb3:  // 2 preds: ^bb1, ^bb2",
			"cf.br ^bb4\n  ^bb4:  // 2 preds: ^bb2, ^bb3",
		},
		"long attributes": {
			`"demo.a"(%arg0) {text = "` + strings.Repeat("x", 70000) + `"} : (index) -> ()`,
			`"demo.a"(%arg1) {text = "` + strings.Repeat("x", 70000) + `"} : (index) -> ()`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := head + "    " + strings.Join(lines, "\n    ") + "\n    return\n  }\n}\n\n"
			if strings.Contains(text, "#map") {
				text = "#map = affine_map<(d0, d1) -> (d0, d1)>\n" + text
			}
			require.Equal(t, text, printed(t, parse(t, text), printer.Reformat()))
		})
	}
}

func TestShortcutsChangeNoOutput(t *testing.T) {
	for name, text := range samples(t) {
		quick, plain := parse(t, text), parse(t, text)
		plain.NoShortcuts = true
		for _, option := range []printer.Option{printer.Reformat(), printer.DebugInfo()} {
			require.Equal(t, printed(t, plain, option), printed(t, quick, option), name)
		}
	}
}

func TestNamesAndAliasesDoNotDependOnWorkers(t *testing.T) {
	const functions = 3000
	var text strings.Builder
	text.WriteString("%outer = arith.constant 1 : index\n")
	for f := range functions {
		fmt.Fprintf(&text, `func.func @f%d() {
  %%a = arith.constant %d : index
  %%b = affine.apply affine_map<(d0) -> (d0 + %d)>(%%a)
  %%c = affine.apply affine_map<(d0) -> (d0 * %d)>(%%b)
  return
}
`, f, f%7, functions-f, f%5+2)
	}
	m := parse(t, text.String())
	alone := printed(t, m, printer.Reformat(), printer.Workers(1))
	require.Contains(t, alone, "#map3004 = affine_map<(d0) -> (d0 + 1)>")
	require.True(t, alone == printed(t, m, printer.Reformat(), printer.Workers(3)), "the outputs differ")
}
