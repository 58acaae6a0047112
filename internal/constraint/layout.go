package constraint

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// isStrided tests that a memref's layout is an offset plus a multiple of each index.
func isStrided(x value) value {
	t := x.asType()
	switch {
	case t == nil || t.Kind != store.MemRefType:
		return value{}
	case t.Layout == nil || t.Layout.Kind == store.StridedLayoutAttr:
		return ofBool(true)
	case t.Layout.Kind != store.AffineMapAttr:
		return value{}
	case len(t.Layout.Map.Results) != 1:
		return ofBool(false)
	case isLinear(t.Layout.Map.Results[0]):
		return ofBool(true)
	}
	return value{} // a division may cancel out
}

func isLinear(e *affine.Expr) bool {
	if e.Left == nil {
		return true
	}
	return (e.Kind == affine.Add || e.Kind == affine.Mul) && isLinear(e.Left) && isLinear(e.Right)
}

// projection returns the map from dims dimensions to those that are listed.
func projection(ctx *store.Context, dims, picked value) *store.Attr {
	positions, ok := picked.ints()
	if !ok || dims.kind != isInt {
		return nil
	}
	m := &affine.Map{Dims: int(dims.n)}
	for _, position := range positions {
		if position < 0 || position >= dims.n {
			return nil
		}
		m.Results = append(m.Results, &affine.Expr{Kind: affine.Dim, Value: position})
	}
	return ctx.AffineMap(m)
}
