package linalg_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func TestCreatedOpGetsItsBody(t *testing.T) {
	engine, err := rewrite.Compile(rewrite.Text("lower.pdll",
		`Pattern => replace op<demo.product>(a: Value, b: Value, c: Value) with op<linalg.matmul>(a, b, c);`))
	require.NoError(t, err)
	module, err := parser.Parse("in.mlir", []byte(`
func.func @f(%a: memref<2x2xi8>, %c: memref<2x2xi32>) {
  "demo.product"(%a, %a, %c) : (memref<2x2xi8>, memref<2x2xi8>, memref<2x2xi32>) -> ()
  return
}`))
	require.NoError(t, err)
	_, err = engine.Apply(t.Context(), module)
	require.NoError(t, err)

	var custom, generic strings.Builder
	require.NoError(t, printer.Print(&custom, module))
	require.Contains(t, custom.String(), "linalg.matmul ins(%a, %a : memref<2x2xi8>, memref<2x2xi8>) outs(%c : memref<2x2xi32>)")
	require.NoError(t, printer.Print(&generic, module, printer.Generic()))
	require.Regexp(t, `(?s)arith.extsi.*arith.extsi.*arith.muli.*arith.addi.*linalg.yield`, generic.String())
}
