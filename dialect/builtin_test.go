package dialect_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialecttest"
)

// One test runs the cases of all the dialects, since linking a test for each would take longer than the cases do.
func TestBuiltin(t *testing.T) {
	folders, err := filepath.Glob("internal/dialects/*/testdata")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(filepath.Dir(folder)), func(t *testing.T) { dialecttest.Run(t, folder+"/*.txtar") })
	}
}

func TestHooksTakeATypeThatIsKeptAsText(t *testing.T) {
	for _, text := range []string{
		`%0 = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<?>`,
		`%0 = "t.start"() : () -> !stablehlo.future<?>
		 %1 = "stablehlo.async_done"(%0) : (!stablehlo.future<?>) -> tensor<i8>`,
	} {
		module := casetest.Parse(t, text)
		require.ErrorContains(t, module.Warnings(), "is kept as text")
		require.Len(t, module.Warnings(), 1)
	}
}
