// Package stablehlo holds what the stablehlo dialect keeps in code and not in its definitions.
package stablehlo

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	prefix     = "stablehlo."
	returnName = prefix + "return"
)

// Hooks returns the dialect's hooks. They also serve the project's own .td files, when those are loaded.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{OpsLike: opHooks, Attrs: attrHooks(), Directives: directives(), VerifiesBySignature: true}
}

func opHooks(def *ods.Op) syntax.Op {
	switch strings.TrimPrefix(def.Name, prefix) {
	case "abs", "real", "imag":
		return hlo.Mapping(hlo.Real)
	case "compare", "is_finite":
		return hlo.Mapping(hlo.Boolean)
	case "complex":
		return hlo.Mapping(hlo.Complex)
	case "convert", "uniform_quantize", "uniform_dequantize":
		return syntax.Op{}
	case "cholesky":
		return hlo.Uniform()
	case "constant":
		hooks := hlo.BareConstant()
		hooks.Names = nameConstant
		return hooks
	case "optimization_barrier":
		hooks := hlo.Inferring(func(_ *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
			return operands, nil
		})
		hooks.Fits = func(op store.Op) bool { return haveSameTypes(op.Operands(), op.Results()) }
		return hooks
	case "tuple":
		hooks := hlo.Rule(tupleType).Hooks()
		hooks.Fits = holdsOperandTypes
		return hooks
	case "custom_call":
		return syntax.Op{Effects: customCallEffects}
	case "convolution":
		return syntax.Op{Verify: verifyConvolution, Fits: fitsConvolution}
	case "reduce":
		return syntax.Op{Parse: parseReduce, Print: printReduce, Verify: reducing(shapeAfterReduce)}
	case "while":
		return syntax.Op{Parse: parseWhile, Print: printWhile, Fits: fitsWhile, Verify: verifyWhile, Names: nameWhile}
	}
	if rule := typeRule(strings.TrimPrefix(def.Name, prefix)); rule != nil {
		return rule.Hooks()
	}
	if def.HasTrait("Elementwise") {
		return hlo.Uniform()
	}
	return common.Verified(verifier(strings.TrimPrefix(def.Name, prefix)))
}

func typeRule(name string) hlo.Rule {
	switch name {
	case "broadcast":
		return broadcastType
	case "clamp":
		return clampType
	case "concatenate":
		return concatenateType
	case "dynamic_slice":
		return dynamicSliceType
	case "dynamic_update_slice":
		return updatedType
	case "gather":
		return gatherType
	case "get_dimension_size":
		return dimensionSizeType
	case "get_tuple_element":
		return tupleElementType
	case "pad":
		return padType
	case "partition_id", "replica_id":
		return processIDType
	case "reduce_precision":
		return roundedType
	case "reverse":
		return reverseType
	case "select":
		return selectType
	case "slice":
		return sliceType
	case "transpose":
		return transposeType
	}
	return nil
}

func customCallEffects(op store.Op) ods.Effects {
	if flag := op.Attr("has_side_effect"); flag == nil || flag == op.Context().False {
		return 0
	}
	return ods.Reads | ods.Writes | ods.AllocatesOther | ods.Frees
}

func nameConstant(op store.Op, name func(store.Value, string)) {
	if result := op.Result(0); result.Type().ElemOrSelf().Kind == store.IntegerType {
		name(result, "c")
	} else {
		name(result, "cst")
	}
}
