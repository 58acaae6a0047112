package constraint

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// Implements tests whether an op has an interface or a trait. It is Unknown if def is nil, and where upstream attaches the
// interface in C++, which no definition shows.
func Implements(def *ods.Op, name string) Truth {
	switch {
	case def == nil:
		return Unknown
	case def.HasTrait(name):
		return True
	}
	isTarget := func(target string) bool { return target == def.Name || target == ods.DialectOf(def.Name) }
	if slices.ContainsFunc(strings.Fields(attachedTo(name)), isTarget) {
		return Unknown
	}
	return False
}

// attachedTo lists the dialects, or the ops, for which upstream registers external models of an interface.
func attachedTo(name string) string {
	switch name {
	case "TilingInterface":
		return "linalg tensor.pad"
	case "PartialReductionOpInterface":
		return "linalg"
	case "BufferizableOpInterface":
		return "arith cf func linalg ml_program scf shape sparse_tensor tensor vector"
	case "BufferDeallocationOpInterface":
		return "arith cf gpu scf"
	case "BufferViewFlowOpInterface":
		return "arith memref"
	case "AllocationOpInterface":
		return "memref"
	case "ValueBoundsOpInterface":
		return "affine arith gpu linalg memref scf tensor vector"
	case "ShardingInterface":
		return "arith func linalg tensor tosa"
	case "RuntimeVerifiableOpInterface":
		return "linalg memref tensor"
	case "SubsetOpInterface", "SubsetInsertionOpInterface", "SubsetExtractionOpInterface":
		return "linalg tensor vector"
	case "ReifyRankedShapedTypeOpInterface", "FindPayloadReplacementOpInterface":
		return "tensor"
	case "CastOpInterface":
		return "builtin.unrealized_conversion_cast"
	case "ConvertToLLVMOpInterface":
		return "gpu.module"
	}
	return ""
}
