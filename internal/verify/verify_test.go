package verify_test

import (
	"context"
	"fmt"
	"slices"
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

// Each fault comes with a later one, and with an op whose hook looks at the faulty op.
func TestWorkersShareALongBlock(t *testing.T) {
	const length = 20_000
	for _, faultAt := range []int{0, 1023, 1024, length - 1, length} {
		lines := slices.Repeat([]string{"arith.addi %x, %x : i32"}, length+1)
		lines[faultAt] = `%c = "arith.constant"() : () -> index`
		text := "func.func @f(%x: i32, %t: tensor<4xf32>) {\n" + strings.Join(lines[:length], "\n") + "\n"
		if faultAt < length {
			text += "tensor.dim %t, %c : tensor<4xf32>\n\"arith.addi\"(%x) : (i32) -> i32\n"
		}
		module, err := parser.Parse("in.mlir", []byte(text+"return\n}"), parser.Unverified(), parser.RefuseMisfits())
		require.NoError(t, err)
		for workers := 1; workers <= 3; workers++ {
			if fault := verify.Module(t.Context(), inside(module), workers); faultAt == length {
				require.Nil(t, fault)
			} else {
				require.Equal(t, faultAt+2, fault.Error.Span.Position().Line)
			}
		}
	}
}

func TestCancellingStopsWithNoFault(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.Nil(t, verify.Module(ctx, faultyFunctions(t, 7), 1))
}
