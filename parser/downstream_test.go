package parser_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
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
	text := []byte("transform.toy.inspect everything\n")
	_, err := parser.Parse("in.mlir", text)
	require.ErrorContains(t, err, "--dialect")

	path := filepath.Join(t.TempDir(), "extension.td")
	require.NoError(t, os.WriteFile(path, []byte(`include "mlir-rewrite/Syntax.td"
def : DeclareOp<"transform.toy.inspect"> { let hasCustomSyntax = 1; }`), 0o600))
	set, err := dialect.Load(nil, []string{path}, nil)
	require.NoError(t, err)
	_, err = parser.Parse("in.mlir", text, parser.Dialects(set))
	require.NoError(t, err)
}
