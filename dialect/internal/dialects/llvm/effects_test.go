package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/llvm"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestEffects(t *testing.T) {
	const both = ods.Reads | ods.Writes
	for text, want := range map[string]ods.Effects{
		"llvm.load %p : !llvm.ptr -> i8":                                  ods.Reads,
		"llvm.load %p atomic unordered {alignment = 1} : !llvm.ptr -> i8": ods.Reads,
		"llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> i8": both,
		"llvm.load volatile %p : !llvm.ptr -> i8":                         both,
		"llvm.store %p, %p : !llvm.ptr, !llvm.ptr":                        ods.Writes,
		`llvm.inline_asm "nop", "" : () -> ()`:                            0,
		`llvm.inline_asm has_side_effects "nop", "" : () -> ()`:           both,
	} {
		module, err := parser.Parse("in.mlir", []byte("%p = llvm.mlir.zero : !llvm.ptr\n"+text))
		require.NoError(t, err)
		op := (*store.ModuleHandle)(module).Module().Top.Region(0).Entry().Last()
		require.Equal(t, want, llvm.Hooks().Ops[op.Name().Text].Effects(op), text)
	}
}
