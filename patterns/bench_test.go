package patterns_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// BenchmarkNestedLoops parses a deep nest, and hoists one op out of each loop. An op goes half of the way up.
func BenchmarkNestedLoops(b *testing.B) {
	engine, err := rewrite.Compile(rewrite.Use("scf"))
	require.NoError(b, err)
	for _, depth := range []int{150, 1500} {
		var text strings.Builder
		text.WriteString("func.func @f(%a: index, %b: index, %m: memref<?xindex>) {\n")
		for i := range depth {
			fmt.Fprintf(&text, "scf.for %%i%d = %%a to %%b step %%b {\n%%v%[1]d = arith.muli %%i%d, %%b : index\n", i, i/2)
			fmt.Fprintf(&text, "memref.store %%v%d, %%m[%%i%[1]d] : memref<?xindex>\n", i)
		}
		text.WriteString(strings.Repeat("}\n", depth) + "return\n}\n")
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			for b.Loop() {
				result, err := engine.Apply(b.Context(), casetest.Parse(b, text.String()))
				require.NoError(b, err)
				require.True(b, result.Changed)
			}
		})
	}
}
