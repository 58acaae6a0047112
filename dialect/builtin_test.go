package dialect_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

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
