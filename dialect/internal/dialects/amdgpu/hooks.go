// Package amdgpu holds what the amdgpu dialect keeps in code and not in its definitions.
package amdgpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"amdgpu.fat_raw_buffer_cast":        {Infer: inferFatBuffer, Verify: common.Inferred(inferFatBuffer)},
			"amdgpu.make_dma_descriptor":        {Fits: fitsDescriptor},
			"amdgpu.make_gather_dma_descriptor": {Fits: fitsDescriptor},
		},
		Directives: map[string]syntax.Directive{"MNKDimensionList": {Parse: parseSizes, Print: printSizes}},
	}
}

// parseSizes reads "16x16x4" into three attributes.
func parseSizes(r *syntax.Reader, args []*syntax.Slot) {
	at := r.Pos()
	sizes := builtin.ReadDimensions(r, false, false)
	if len(sizes) != len(args) || slices.Max(sizes) > math.MaxInt32 {
		r.FailAtf(at, "expected the sizes m, n and k, as in 16x16x4")
	}
	for i, size := range sizes {
		args[i].Attr = r.Ctx.Int(r.Ctx.I32, size)
	}
}

func printSizes(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	builtin.WriteDimensions(w, []int64{args[0].Attr.Int, args[1].Attr.Int, args[2].Attr.Int})
}

func fitsDescriptor(op store.Op) bool {
	return cmp.Or(
		common.CheckIndexList("sizes", op.Group("global_dynamic_sizes"), op.Attr("global_static_sizes")),
		common.CheckIndexList("strides", op.Group("global_dynamic_strides"), op.Attr("global_static_strides")),
		common.CheckIndexList("sizes", op.Group("shared_dynamic_sizes"), op.Attr("shared_static_sizes"))) == nil
}

// inferFatBuffer gives the source's type in the address space of buffers, perhaps with its offset reset to 0.
func inferFatBuffer(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if len(operands) == 0 || operands[0].Kind != store.MemRefType || operands[0].Unranked {
		return nil, errors.New("expected a ranked memref as the source")
	}
	t := *operands[0]
	t.MemorySpace = common.EnumAttr(ctx, "amdgpu.address_space", "fat_raw_buffer")
	switch {
	case t.Layout == nil || attrs.Get("resetOffset") == nil:
	case t.Layout.Kind != store.StridedLayoutAttr:
		return nil, fmt.Errorf("expected a strided layout to reset the offset of, but found '%s'", t.Layout)
	case isContiguous(&t):
		t.Layout = nil
	default:
		t.Layout = ctx.Attr(&store.Attr{Kind: store.StridedLayoutAttr, Ints: t.Layout.Ints})
	}
	return []*store.Type{ctx.Type(&t)}, nil
}

// isContiguous reports whether a strided memref is known to be in row-major order with no gaps.
// Upstream grants that to a dynamic shape only if it has one dimension.
func isContiguous(t *store.Type) bool {
	if len(t.Shape) > 1 && !t.HasStaticShape() {
		return false
	}
	stride := int64(1)
	for i, size := range slices.Backward(t.Shape) {
		if t.Layout.Ints[i] != stride {
			return false
		}
		stride = common.Product(stride, size)
	}
	return true
}
