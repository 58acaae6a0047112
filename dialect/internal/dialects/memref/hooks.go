// Package memref holds what the memref dialect keeps in code and not in its definitions.
package memref

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	named := common.Named
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"memref.alloc":        {Verify: verifyAlloc, Names: named("alloc")},
			"memref.alloca":       {Verify: verifyAlloc, Names: named("alloca")},
			"memref.alloca_scope": {Parse: parseAllocaScope, Print: printAllocaScope, Verify: verifyAllocaScope},
			"memref.realloc":      {Verify: verifyRealloc},
			"memref.global":       {Verify: verifyGlobal},
			"memref.get_global":   {Verify: verifyGetGlobal},

			"memref.load":               {Verify: common.Indexed(0)},
			"memref.store":              {Verify: common.Indexed(1)},
			"memref.atomic_rmw":         {Verify: verifyAtomic},
			"memref.generic_atomic_rmw": {Parse: parseGenericAtomic, Print: printGenericAtomic, Verify: verifyGenericAtomic},
			"memref.prefetch":           {Parse: parsePrefetch, Print: printPrefetch, Fits: common.HasOnlyInherent, Verify: common.Indexed(0)},
			"memref.dma_start":          {Parse: parseDMAStart, Print: printDMAStart, Fits: hasNoAttrs, Verify: verifyDMAStart},
			"memref.dma_wait":           {Verify: verifyDMAWait},

			"memref.cast":              {Verify: verifyCast, Names: named("cast")},
			"memref.memory_space_cast": {Verify: verifySpaceCast, Names: named("memspacecast")},
			"memref.reinterpret_cast":  {Verify: verifyReinterpretCast, Names: named("reinterpret_cast")},
			"memref.collapse_shape":    {Verify: verifyCollapse, Names: named("collapse_shape")},
			"memref.expand_shape":      {Verify: verifyExpand, Names: named("expand_shape")},
			"memref.reshape":           {Verify: verifyReshape, Names: named("reshape")},
			"memref.subview":           {Verify: verifySubview, Names: named("subview")},
			"memref.transpose":         {Parse: parseTranspose, Print: printTranspose, Verify: verifyTranspose, Names: named("transpose")},
			"memref.view":              {Verify: verifyView, Names: named("view")},

			"memref.assume_alignment":                 {Verify: verifyAlignment, Names: named("assume_align")},
			"memref.dim":                              {Names: named("dim")},
			"memref.distinct_objects":                 {Infer: inferDistinct, Verify: common.Inferred(inferDistinct)},
			"memref.extract_aligned_pointer_as_index": {Names: named("intptr")},
			"memref.extract_strided_metadata":         {Infer: inferMetadata, Verify: common.Inferred(inferMetadata), Names: nameMetadata},
		},
		Directives: map[string]syntax.Directive{
			"GlobalMemrefOpTypeAndInitialValue": {Parse: parseGlobalValue, Print: printGlobalValue},
		},
	}
}

func readMemRefType(r *syntax.Reader) *store.Type {
	at, t := r.Pos(), r.Type()
	if t.Kind != store.MemRefType || t.Unranked {
		r.FailAtf(at, "expected a ranked memref type, but found '%s'", t)
	}
	return t
}

func verifyAlignment(op store.Op) error {
	if alignment := op.Attr("alignment").Int; alignment&(alignment-1) != 0 {
		return fmt.Errorf("expected a power of 2 as the alignment, but found %d", alignment)
	}
	return common.CheckLike("result", op.Results(), op.Operands(), "the operand")
}

func inferDistinct(_ *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if len(operands) == 0 {
		return nil, errors.New("expected at least one operand, but found none")
	}
	return slices.Clone(operands), nil
}

func inferMetadata(ctx *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if len(operands) != 1 || operands[0].Kind != store.MemRefType || operands[0].Unranked {
		return nil, errors.New("expected one operand, a ranked memref")
	}
	source := operands[0]
	types := slices.Repeat([]*store.Type{ctx.Index}, 2+2*len(source.Shape))
	types[0] = ctx.Type(&store.Type{Kind: store.MemRefType, Elem: source.Elem, MemorySpace: source.MemorySpace})
	return types, nil
}

func nameMetadata(op store.Op, name func(store.Value, string)) {
	for group, text := range [...]string{"base_buffer", "offset", "sizes", "strides"} {
		if results := op.ResultGroup(group); results.Len() > 0 {
			name(results.At(0), text)
		}
	}
}
