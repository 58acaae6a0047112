package verify_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/dialecttest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestFaults(t *testing.T) { dialecttest.Run(t, "testdata/*.txtar") }

// faultyFunctions returns a module that is large enough to be shared out, in which each function from that one on is at fault.
func faultyFunctions(t *testing.T, first int) *store.Module {
	var text strings.Builder
	for i := range 8 {
		result := ""
		if i >= first {
			result = "-> i8"
		}
		fmt.Fprintf(&text, "func.func @f%d() %s { %s return }\n", i, result, strings.Repeat(`"t.op"() : () -> () `, 1000))
	}
	module, err := parser.Parse("in.mlir", []byte(text.String()), parser.Unverified(), parser.RefuseMisfits())
	require.NoError(t, err)
	return inside(module)
}

func TestFirstFaultIsTheSameForAnyWorkers(t *testing.T) {
	m := faultyFunctions(t, 3)
	for workers := 1; workers <= 8; workers++ {
		require.Equal(t, 4, verify.Module(t.Context(), m, workers).Error.Span.Position().Line)
	}
}

func TestCancellingStopsWithNoFault(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.Nil(t, verify.Module(ctx, faultyFunctions(t, 7), 1))
}
