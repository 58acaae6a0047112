package dialecttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func checkHooks(t *testing.T, text string) {
	module, err := parser.Parse("in.mlir", []byte(text), parser.Strict())
	require.NoError(t, err)
	var hooks syntax.HookCache
	checked := 0
	for op := range (*store.ModuleHandle)(module).Module().Top.Walk() {
		if op.Attr("check.inferred") != nil {
			types, err := hooks.Of(op).Infer(op.Context(), op.Operands().Types(), op.Attrs())
			require.NoError(t, err)
			require.Equal(t, fmt.Sprint(op.Results().Types()), fmt.Sprint(types), op.Name().Text)
			checked++
		}
		if words := op.Attr("check.effects"); words != nil {
			var wanted ods.Effects
			for word := range strings.FieldsSeq(words.Text) {
				wanted |= map[string]ods.Effects{"reads": ods.Reads, "writes": ods.Writes}[word]
			}
			require.Equal(t, wanted, hooks.Of(op).Effects(op), op.Name().Text)
			checked++
		}
	}
	require.NotZero(t, checked)
}
