package parser_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestUnknownTypeHoldsAffineSet(t *testing.T) {
	_, err := parser.Parse("in.mlir", []byte(`"toy.make"() : () -> !toy.t<affine_set<(i) : (i >= 0, i <= 3)>>`))
	require.NoError(t, err)
}

func TestUnknownTypeMayDifferInSpacing(t *testing.T) {
	parse := func(used string) error {
		_, err := parser.Parse("in.mlir", []byte("func.func @f(%x: !toy.t<1, 2>) -> !toy.t<1,2> { return %x : "+used+" }"))
		return err
	}
	require.NoError(t, parse("!toy.t< 1,2 >"))
	require.ErrorContains(t, parse("!toy.t<1,3>"), "'%x' is used as")
}

func TestLoadedExtensionOpStaysOpaque(t *testing.T) {
	const text = "transform.toy.inspect everything\n"
	require.Contains(t, casetest.Parse(t, text).Warnings().Error(), "--dialect")

	set := loadDialect(t, `include "mlir-rewrite/Syntax.td"
def : DeclareOp<"transform.toy.inspect"> { let hasCustomSyntax = 1; }`)
	require.Empty(t, casetest.Parse(t, text, parser.Dialects(set)).Warnings())
}

func TestAnyLineEndEndsAnOpaqueOp(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("toy.loop {\n  %a = toy.make\n    slowly\n  yield %a\n}\ntoy.end\n", "\n", lineEnd)
		var names []string
		for op := range casetest.Parse(t, text).Walk() {
			names = append(names, op.Name())
		}
		require.Equal(t, []string{"toy.loop", "toy.make", "yield", "toy.end"}, names)
	}
}

func TestNestedMisfitsAreCapped(t *testing.T) {
	nest := func(depth int) string {
		return strings.Repeat("scf.execute_region {\n", depth) + strings.Repeat("scf.yield\n} later\n", depth)
	}
	require.Len(t, casetest.Parse(t, nest(50)).Warnings(), 1)
	_, err := parser.Parse("in.mlir", []byte(nest(3000)))
	require.ErrorContains(t, err, "which is a limit")
}
