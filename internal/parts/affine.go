package parts

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Projection returns the affine map that picks, from numDims dimensions, those that the list dims names.
// A string in the list is the text of any other expression.
func Projection(numDims int64, dims *store.Attr) (*store.Attr, error) {
	if numDims < 0 {
		return nil, errors.New("the number of dimensions cannot be negative")
	}
	if numDims > longestList {
		return nil, ErrTooLarge
	}
	d := &decoder{ctx: dims.Context()}
	results := list(d, dims, func(dim *store.Attr) *affine.Expr {
		if !dim.IsKind(store.StringAttr) {
			return affine.DimAt(int(d.below(dim, numDims)))
		}
		expr, err := parseAffineExpr(d.ctx, numDims, dim.Text)
		d.err = cmp.Or(d.err, err)
		return expr
	})
	if d.err != nil {
		return nil, d.err
	}
	return d.ctx.AffineMap(&affine.Map{Dims: int(numDims), Results: results}), nil
}

func parseAffineExpr(ctx *store.Context, numDims int64, text string) (*affine.Expr, error) {
	names := make([]string, numDims)
	for i := range names {
		names[i] = "d" + strconv.Itoa(i)
	}
	whole := "affine_map<(" + strings.Join(names, ", ") + ") -> (" + text + ")>"
	a, err := ctx.ParseAttr(whole)
	if err != nil {
		return nil, inText(whole, "attribute", err)
	}
	if len(a.Map.Results) != 1 {
		return nil, fmt.Errorf("expected one affine expression, but found '%s'", text)
	}
	return a.Map.Results[0], nil
}
