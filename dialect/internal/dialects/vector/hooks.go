// Package vector holds what the vector dialect keeps in code and not in its definitions.
package vector

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"vector.vscale": {Names: common.Named("vscale")},

		"vector.bitcast":               {Verify: verifyBitcast},
		"vector.broadcast":             {Verify: verifyBroadcast},
		"vector.shape_cast":            {Verify: verifyShapeCast},
		"vector.transpose":             {Verify: verifyTranspose},
		"vector.extract":               {Infer: inferExtract, Verify: verifyExtract},
		"vector.insert":                {Verify: verifyInsert},
		"vector.extract_strided_slice": {Verify: verifyExtractSlice},
		"vector.insert_strided_slice":  {Verify: verifyInsertSlice},
		"vector.deinterleave":          {Verify: verifyDeinterleave},
		"vector.scalable.extract":      {Verify: func(op store.Op) error { return checkAligned(op, op.Result(0).Type()) }},
		"vector.scalable.insert":       {Verify: func(op store.Op) error { return checkAligned(op, op.Operand(0).Type()) }},
		"vector.shuffle":               {Infer: inferShuffle, Verify: common.Inferred(inferShuffle)},
		"vector.to_elements":           {Infer: inferElements, Verify: common.Inferred(inferElements)},

		"vector.contract":        {Parse: parseContract, Print: printContract, Verify: verifyContract},
		"vector.outerproduct":    {Fits: fitsOuterProduct, Parse: parseOuterProduct, Print: printOuterProduct, Verify: verifyOuterProduct},
		"vector.reduction":       {Verify: verifyReduction},
		"vector.multi_reduction": {Verify: verifyMultiReduction},
		"vector.scan":            {Verify: verifyScan},

		"vector.mask":          {Parse: parseMask, Print: printMask, Verify: verifyMask, Fits: fitsMask},
		"vector.constant_mask": {Verify: verifyConstantMask},
		"vector.create_mask":   {Verify: verifyCreateMask},

		"vector.load":           {Verify: verifyLoad},
		"vector.store":          {Verify: verifyStore},
		"vector.type_cast":      {Verify: verifyTypeCast},
		"vector.maskedload":     {Verify: verifyMaskedLoad},
		"vector.maskedstore":    {Verify: verifyMaskedAccess},
		"vector.expandload":     {Verify: verifyMaskedLoad},
		"vector.compressstore":  {Verify: verifyMaskedAccess},
		"vector.gather":         {Verify: verifyMaskedLoad},
		"vector.scatter":        {Verify: verifyMaskedAccess},
		"vector.transfer_read":  {Parse: parseRead, Print: printRead, Verify: verifyRead, Effects: effectsOn(0, ods.Reads)},
		"vector.transfer_write": {Parse: parseWrite, Print: printWrite, Verify: verifyWrite, Effects: effectsOn(1, ods.Writes)},
	}}
}

// A dim is one dimension of a vector.
type dim struct {
	size     int64
	scalable bool
}

func dimAt(t *store.Type, i int) dim { return dim{t.Shape[i], t.Scalable != nil && t.Scalable[i]} }

// dimsOf returns none for a scalar.
func dimsOf(t *store.Type) []dim {
	if t.Kind != store.VectorType {
		return nil
	}
	dims := make([]dim, len(t.Shape))
	for i := range dims {
		dims[i] = dimAt(t, i)
	}
	return dims
}

func vectorOf(dims []dim, elem *store.Type) *store.Type {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return elem.Context().Type(&store.Type{Kind: store.VectorType, Shape: shape, Scalable: scalable, Elem: elem})
}

func vectorOrScalar(dims []dim, elem *store.Type) *store.Type {
	if len(dims) == 0 {
		return elem
	}
	return vectorOf(dims, elem)
}

func readVectorType(r *syntax.Reader) *store.Type {
	return r.TypeOfKind(store.VectorType, "a vector type")
}
