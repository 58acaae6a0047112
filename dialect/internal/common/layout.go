package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Layout is where a memref's elements lie. Any of its numbers may be store.Dynamic.
type Layout struct {
	Strides []int64
	Offset  int64
}

// LayoutOf returns the layout of a memref, and false if that is not known to be strided. It may use buffer for the strides.
func LayoutOf(t *store.Type, buffer []int64) (Layout, bool) {
	switch {
	case t.Unranked:
	case t.Layout == nil:
		strides, stride := append(buffer, t.Shape...), int64(1)
		for i := len(strides) - 1; i >= 0; i-- {
			size := strides[i]
			strides[i] = stride
			if size == 0 {
				size = store.Dynamic
			}
			stride = Product(stride, size)
		}
		return Layout{Strides: strides}, true
	case t.Layout.Kind == store.StridedLayoutAttr:
		return Layout{t.Layout.Ints, t.Layout.Int}, true
	case t.Layout.Kind == store.AffineMapAttr && len(t.Layout.Map.Results) == 1:
		layout := Layout{Strides: make([]int64, t.Layout.Map.Dims)}
		isLinear := layout.add(t.Layout.Map.Results[0], 1)
		return layout, isLinear
	}
	return Layout{}, false
}

// add adds factor times e to the layout, and reports false if e is not linear in the dimensions.
func (l *Layout) add(e *affine.Expr, factor int64) bool {
	switch {
	case e.Kind == affine.Dim:
		l.Strides[e.Value] = Sum(l.Strides[e.Value], factor)
	case e.Kind == affine.Add:
		return l.add(e.Left, factor) && l.add(e.Right, factor)
	case e.IsSymbolic():
		l.Offset = Sum(l.Offset, Product(factor, staticValue(e)))
	case e.Kind == affine.Mul && e.Right.IsSymbolic():
		return l.add(e.Left, Product(factor, staticValue(e.Right)))
	default:
		return false
	}
	return true
}

func staticValue(e *affine.Expr) int64 {
	if e.Kind == affine.Constant {
		return e.Value
	}
	return store.Dynamic
}
