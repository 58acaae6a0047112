package dialect

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/acc"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/affine"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/amdgpu"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/amx"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/arith"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/async"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/bufferization"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/builtin"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/cf"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/chlo"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/complex"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/dlti"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/emitc"
	funcs "github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/func"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/gpu"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/index"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/irdl"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/linalg"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/llvm"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/memref"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/mlprogram"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/nvvm"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/omp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/pdl"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/pdlinterp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/ptr"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/quant"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/rocdl"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/scf"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/sdy"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/shape"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/shard"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/smt"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/sparsetensor"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/spirv"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/stablehlo"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/tensor"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/tosa"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/transform"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/vector"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/wasmssa"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/xegpu"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// buildHooks returns the hand-written hooks of a dialect, or nil if it has none.
func buildHooks(dialect string) *syntax.Dialect {
	switch dialect {
	case "acc":
		return acc.Hooks()
	case "affine":
		return affine.Hooks()
	case "amdgpu":
		return amdgpu.Hooks()
	case "amx":
		return amx.Hooks()
	case "arith":
		return arith.Hooks()
	case "async":
		return async.Hooks()
	case "bufferization":
		return bufferization.Hooks()
	case "builtin":
		return builtin.Hooks()
	case "cf":
		return cf.Hooks()
	case "chlo":
		return chlo.Hooks()
	case "complex":
		return complex.Hooks()
	case "dlti":
		return dlti.Hooks()
	case "emitc":
		return emitc.Hooks()
	case "func":
		return funcs.Hooks()
	case "gpu":
		return gpu.Hooks()
	case "index":
		return index.Hooks()
	case "irdl":
		return irdl.Hooks()
	case "linalg":
		return linalg.Hooks()
	case "llvm":
		return llvm.Hooks()
	case "memref":
		return memref.Hooks()
	case "ml_program":
		return mlprogram.Hooks()
	case "nvvm":
		return nvvm.Hooks()
	case "omp":
		return omp.Hooks()
	case "pdl":
		return pdl.Hooks()
	case "pdl_interp":
		return pdlinterp.Hooks()
	case "ptr":
		return ptr.Hooks()
	case "quant":
		return quant.Hooks()
	case "rocdl":
		return rocdl.Hooks()
	case "scf":
		return scf.Hooks()
	case "sdy":
		return sdy.Hooks()
	case "shape":
		return shape.Hooks()
	case "shard":
		return shard.Hooks()
	case "smt":
		return smt.Hooks()
	case "sparse_tensor":
		return sparsetensor.Hooks()
	case "spirv":
		return spirv.Hooks()
	case "stablehlo":
		return stablehlo.Hooks()
	case "tensor":
		return tensor.Hooks()
	case "tosa":
		return tosa.Hooks()
	case "transform":
		return transform.Hooks()
	case "vector":
		return vector.Hooks()
	case "wasmssa":
		return wasmssa.Hooks()
	case "xegpu":
		return xegpu.Hooks()
	}
	return nil
}
