package suggest_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/suggest"
)

func TestHint(t *testing.T) {
	ops := []string{"arith.addf", "arith.addi", "arith.constant"}
	require.Equal(t, "; did you mean 'arith.constant'?", suggest.Hint("arith.cosntant", ops))
	require.Equal(t, "; did you mean 'arith.addf'?", suggest.Hint("arith.add", ops))
	require.Empty(t, suggest.Hint("arith.mul", ops))
}
