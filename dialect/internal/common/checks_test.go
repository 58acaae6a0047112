package common_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestCommonOpsVerifyWithoutAllocating(t *testing.T) {
	parsed, err := parser.Parse("in.mlir", []byte(`
func.func @f(%m: memref<8x8xf32>, %t: tensor<8xf32>, %c: i1) -> f32 {
  %i = arith.constant 1 : index
  %n = arith.index_cast %i : index to i32
  %x = memref.load %m[%i, %i] : memref<8x8xf32>
  %new = memref.alloc(%i) : memref<?xf32>
  %row = memref.subview %m[1, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: 8>>
  %half = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %v = vector.transfer_read %t[%i], %x : tensor<8xf32>, vector<4xf32>
  %sum = scf.for %j = %i to %i step %i iter_args(%s = %x) -> f32 {
    %y = scf.if %c -> f32 { scf.yield %s : f32 } else { scf.yield %x : f32 }
    scf.yield %y : f32
  }
  %again = call @f(%m, %t, %c) : (memref<8x8xf32>, tensor<8xf32>, i1) -> f32
  return %again : f32
}`))
	require.NoError(t, err)
	var hooks syntax.HookCache
	for op := range (*store.ModuleHandle)(parsed).Module().Top.Walk() {
		if check := hooks.Of(op).Verify; check != nil {
			require.Zero(t, testing.AllocsPerRun(3, func() { err = check(op) }), op.Name().Text)
			require.NoError(t, err)
		}
	}
}
