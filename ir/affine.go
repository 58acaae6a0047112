package ir

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// An AffineMap is a copy of an affine map, or of the constraints of an integer set.
type AffineMap struct {
	Dims, Symbols int
	Results       []AffineExpr
	// Equalities is nil for a map. For a set it tells whether each result is "== 0" and not ">= 0".
	Equalities []bool
}

// An AffineExpr is a leaf, with a Value, or an operator, with two sides.
type AffineExpr struct {
	Kind AffineKind
	// Value is the constant, or the position of the dimension or symbol.
	Value       int64
	Left, Right *AffineExpr
}

// AffineKind says what an AffineExpr computes. A difference is a sum with a product by -1.
type AffineKind int

// The kinds of affine expression.
const (
	AffineConstant AffineKind = iota
	AffineDim
	AffineSymbol
	AffineAdd
	AffineMul
	AffineMod
	AffineFloorDiv
	AffineCeilDiv
)

// AffineMap returns an affine map or an integer set.
func (a Attr) AffineMap() (AffineMap, bool) {
	inside := a.orNil()
	if !inside.IsKind(store.AffineMapAttr) && !inside.IsKind(store.IntegerSetAttr) {
		return AffineMap{}, false
	}
	m := inside.Map
	return AffineMap{m.Dims, m.Symbols, mapped.Slice(m.Results, copyExpr), slices.Clone(m.Equalities)}, true
}

func copyExpr(e *affine.Expr) AffineExpr {
	kinds := [...]AffineKind{
		affine.Constant: AffineConstant, affine.Dim: AffineDim, affine.Symbol: AffineSymbol, affine.Add: AffineAdd,
		affine.Mul: AffineMul, affine.Mod: AffineMod, affine.FloorDiv: AffineFloorDiv, affine.CeilDiv: AffineCeilDiv,
	}
	if e.Left == nil {
		return AffineExpr{Kind: kinds[e.Kind], Value: e.Value}
	}
	return AffineExpr{Kind: kinds[e.Kind], Left: new(copyExpr(e.Left)), Right: new(copyExpr(e.Right))}
}
