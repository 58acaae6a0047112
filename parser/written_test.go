package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// reformatOrRewrite reformats text or, if there are patterns, rewrites it.
func reformatOrRewrite(t *testing.T, text, patterns string, options ...parser.Option) (string, error) {
	module, err := parser.Parse("in.mlir", []byte(text), options...)
	if err != nil {
		return "", err
	}
	style := []printer.Option{printer.Reformat()}
	if patterns != "" {
		engine, err := rewrite.Compile(rewrite.Text("patterns.pdll", patterns), rewrite.EraseDead())
		require.NoError(t, err)
		if _, err := engine.Apply(t.Context(), module); err != nil {
			return "", err
		}
		style = nil
	}
	var out strings.Builder
	require.NoError(t, printer.Print(&out, module, style...))
	return strings.TrimRight(out.String(), "\n") + "\n", nil
}

func TestGenericStableHLOKeepsItsSpelling(t *testing.T) {
	files := casetest.Read(t, "testdata/written.txtar").Texts()
	for file, text := range files {
		if name, isInput := strings.CutSuffix(file, "/in"); isInput {
			t.Run(name, func(t *testing.T) {
				out, err := reformatOrRewrite(t, text, files[name+"/patterns"])
				require.NoError(t, err)
				require.Equal(t, files[name+"/out"], out)
			})
		}
	}
}

func TestStrictKeepsNoSpelling(t *testing.T) {
	files := casetest.Read(t, "testdata/written.txtar").Texts()
	out, err := reformatOrRewrite(t, files["spelling/in"], "", parser.Strict())
	require.NoError(t, err)
	require.Contains(t, out, "stablehlo.dot_general %cst, %cst, contracting_dims = [0] x [0]")
	require.Contains(t, out, "#stablehlo.bounds<4>")

	_, err = reformatOrRewrite(t, files["other revision among custom syntax/in"], "", parser.Strict())
	require.ErrorContains(t, err, "in.mlir:2:1: error: 'stablehlo.transpose' op needs the attribute 'permutation'")
}

func TestNewOpsAreChecked(t *testing.T) {
	_, err := reformatOrRewrite(t, casetest.Read(t, "testdata/written.txtar").Texts()["patterns see meanings/in"],
		"Pattern => replace op<stablehlo.dot_general>(a: Value, _: Value) with op<stablehlo.reshape>(a);")
	require.ErrorContains(t, err, "'stablehlo.reshape' op is not valid")
}

func TestWorkersKeepSpellingsAndMeanings(t *testing.T) {
	const functions = 1000
	const numbers = "#stablehlo.dot<rhs_contracting_dimensions = [0], lhs_contracting_dimensions = [0]>"
	text := "#numbers = " + numbers + "\n"
	for i := range functions {
		text += fmt.Sprintf(`func.func @f%d(%%x: tensor<2xf32>) -> tensor<f32> {
  %%0 = "stablehlo.dot_general"(%%x, %%x) {dot_dimension_numbers = %s} : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  return %%0 : tensor<f32>
}
`, i, []string{numbers, "#numbers"}[i/(functions/4)%2])
	}

	out, err := reformatOrRewrite(t, text, "", parser.Workers(4))
	require.NoError(t, err)
	require.Equal(t, functions, strings.Count(out, numbers))

	patterns := casetest.Read(t, "testdata/written.txtar").Texts()["patterns see meanings/patterns"]
	out, err = reformatOrRewrite(t, text, patterns, parser.Workers(4))
	require.NoError(t, err)
	require.Equal(t, functions, strings.Count(out, `"stablehlo.dot"(`))
}

func TestBytecodeKeepsSpellings(t *testing.T) {
	const numbers = "#stablehlo.dot<rhs_contracting_dimensions=[0], lhs_contracting_dimensions=[0]>"
	binary := casetest.Print(t, casetest.Parse(t, `"toy.hold"() {numbers = `+numbers+`} : () -> ()`), printer.Bytecode())
	require.Contains(t, casetest.Print(t, casetest.Parse(t, binary)), numbers)
}
