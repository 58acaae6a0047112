package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file gives the result types of the ops that move elements about, and checks those that cannot be inferred.

// resized returns the type of t's elements in another shape, unless a size is negative.
func resized(t *store.Type, shape []int64) (*store.Type, error) {
	if i := slices.IndexFunc(shape, func(size int64) bool { return size < 0 && size != store.Dynamic }); i >= 0 {
		return nil, fmt.Errorf("expected no negative size, but dimension %d would have %d", i, shape[i])
	}
	if t.Unranked {
		return t, nil
	}
	return hlo.Tensor(shape, t.Elem), nil
}

// perDimension returns the named lists, which must each have a value for every dimension of t.
func perDimension(t *store.Type, attrs *store.Attr, names ...string) (lists [][]int64, err error) {
	rank := len(t.Shape)
	if t.Unranked {
		rank = attrs.Get(names[0]).Len()
	}
	for _, name := range names {
		list := common.Ints(attrs.Get(name))
		if len(list) != rank {
			return nil, common.CheckCount("values in '"+name+"'", len(list), rank)
		}
		lists = append(lists, list)
	}
	return lists, nil
}

func transposeType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	t := operands[0]
	lists, err := perDimension(t, attrs, "permutation")
	if err != nil || t.Unranked {
		return t, err
	}
	order := lists[0]
	if !common.IsPermutation(order) {
		return nil, fmt.Errorf("expected a permutation, but found %s", attrs.Get("permutation"))
	}
	permuted := func(values []int64) (result []int64) {
		for _, from := range order {
			result = append(result, values[from])
		}
		return result
	}
	ctx, transposed := t.Context(), store.Type{Kind: store.TensorType, Shape: permuted(t.Shape), Elem: t.Elem}
	if bounds := t.Encoding; bounds.Is(boundsName) && bounds.Elems[0].Len() == len(order) {
		transposed.Encoding = ctx.DialectAttr(boundsName, ctx.IntArray(ctx.I64, permuted(bounds.Elems[0].IntValues())...))
	}
	return ctx.Type(&transposed), nil
}

func reverseType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	return operands[0], hlo.CheckDims("'dimensions'", common.Ints(attrs.Get("dimensions")), operands[0])
}

func broadcastType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	return resized(operands[0], append(common.Ints(attrs.Get("broadcast_sizes")), operands[0].Shape...))
}

func sliceType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	t := operands[0]
	lists, err := perDimension(t, attrs, "start_indices", "limit_indices", "strides")
	if err != nil {
		return nil, err
	}
	shape := make([]int64, len(t.Shape))
	for dim, size := range t.Shape {
		start, limit, stride := lists[0][dim], lists[1][dim], lists[2][dim]
		if start < 0 || limit < start || stride < 1 || size != store.Dynamic && limit > size {
			return nil, fmt.Errorf("expected a range inside dimension %d of '%s', but found %d:%d:%d", dim, t, start, limit, stride)
		}
		if limit > start {
			shape[dim] = 1 + (limit-start-1)/stride
		}
	}
	return resized(t, shape)
}

// checkWindow checks that a part with those sizes fits in t, at a start that so many indices give.
func checkWindow(t *store.Type, sizes []int64, indices int) error {
	if t.Unranked {
		return nil
	}
	if err := cmp.Or(common.CheckCount("start indices", indices, len(t.Shape)), common.CheckCount("sizes", len(sizes), len(t.Shape))); err != nil {
		return err
	}
	for dim, size := range t.Shape {
		if size != store.Dynamic && sizes[dim] > size {
			return fmt.Errorf("expected a size that fits dimension %d of '%s', but found %d", dim, t, sizes[dim])
		}
	}
	return nil
}

func checkStarts(starts []*store.Type) error {
	for _, t := range starts {
		if t.Elem != starts[0].Elem || len(t.Shape) > 0 {
			return fmt.Errorf("expected start indices that are single numbers of type '%s', but found '%s'", starts[0].Elem, t)
		}
	}
	return nil
}

func dynamicSliceType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	sizes := common.Ints(attrs.Get("slice_sizes"))
	if err := cmp.Or(checkWindow(operands[0], sizes, len(operands)-1), checkStarts(operands[1:])); err != nil {
		return nil, err
	}
	return resized(operands[0], sizes)
}

func updatedType(operands []*store.Type, _ *store.Attr) (*store.Type, error) {
	whole, update := operands[0], operands[1]
	if err := cmp.Or(checkElems(whole, update), checkStarts(operands[2:])); err != nil || update.Unranked {
		return whole, err
	}
	return whole, checkWindow(whole, update.Shape, len(operands)-2)
}

func padType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	t := operands[0]
	lists, err := perDimension(t, attrs, "edge_padding_low", "edge_padding_high", "interior_padding")
	err = cmp.Or(err, checkElems(t, operands[1]))
	if err != nil {
		return nil, err
	}
	shape := slices.Clone(t.Shape)
	for dim, size := range shape {
		if size != store.Dynamic {
			shape[dim] += lists[0][dim] + lists[1][dim] + max(size-1, 0)*lists[2][dim]
		}
	}
	return resized(t, shape)
}

func concatenateType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	if len(operands) == 0 {
		return nil, errors.New("expected at least one input, but found none")
	}
	dim, total := attrs.Get("dimension").Int, int64(0)
	// With the joined dimension open, the inputs must be compatible.
	opened := make([]*store.Type, len(operands))
	for i, t := range operands {
		if err := hlo.CheckDims("'dimension'", []int64{dim}, t); err != nil || t.Unranked {
			return t, err
		}
		shape := slices.Clone(t.Shape)
		total, shape[dim] = common.Sum(total, shape[dim]), store.Dynamic
		opened[i] = hlo.Tensor(shape, t.Elem)
	}
	joined, err := hlo.Refined(opened...)
	if err != nil {
		return nil, err
	}
	shape := slices.Clone(joined.Shape)
	shape[dim] = total
	return resized(joined, shape)
}

func gatherType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	t, indices, numbers := operands[0], operands[1], attrs.Get("dimension_numbers").Elems
	offsetDims, dropped, vectorDim := numbers[0].IntValues(), append(numbers[1].IntValues(), numbers[2].IntValues()...), numbers[5].Int
	lists, err := perDimension(t, attrs, "slice_sizes")
	err = cmp.Or(err, hlo.CheckDims("the collapsed and batching dimensions", dropped, t), hlo.CheckDims("the 'start_index_map'", numbers[4].IntValues(), t))
	if err != nil {
		return nil, err
	}
	if t.Unranked || indices.Unranked {
		return t.Context().Type(&store.Type{Kind: store.TensorType, Unranked: true, Elem: t.Elem}), nil
	}
	batch, offsets := batchOf(indices, vectorDim), hlo.Without(lists[0], dropped)
	shape := make([]int64, len(batch)+len(offsets))
	if err := cmp.Or(
		checkIndexVector(indices, vectorDim, numbers[4]),
		checkWindow(t, lists[0], len(t.Shape)),
		common.CheckCount("offset dimensions", len(offsetDims), len(offsets)),
		hlo.CheckDims("the offset dimensions", offsetDims, hlo.Tensor(shape, t.Elem)),
	); err != nil {
		return nil, err
	}
	isOffset := make([]bool, len(shape))
	for i, dim := range offsetDims {
		shape[dim], isOffset[dim] = offsets[i], true
	}
	for dim := range shape {
		if !isOffset[dim] {
			shape[dim], batch = batch[0], batch[1:]
		}
	}
	return resized(t, shape)
}

// batchOf returns the sizes of a tensor of indices without the dimension, if any, that runs along each index.
func batchOf(indices *store.Type, vectorDim int64) []int64 {
	if vectorDim >= 0 && vectorDim < int64(len(indices.Shape)) {
		return hlo.Without(indices.Shape, []int64{vectorDim})
	}
	return indices.Shape
}

// checkIndexVector checks that each index has a number for each of the dimensions that it is mapped to.
func checkIndexVector(indices *store.Type, vectorDim int64, mapped *store.Attr) error {
	length := int64(1)
	switch rank := int64(len(indices.Shape)); {
	case vectorDim < 0 || vectorDim > rank:
		return fmt.Errorf("expected an 'index_vector_dim' from 0 to the rank of '%s', but found %d", indices, vectorDim)
	case vectorDim < rank:
		length = indices.Shape[vectorDim]
	}
	if !common.CompatibleSizes(length, int64(mapped.Len())) {
		return fmt.Errorf("expected indices of length %d, but those in '%s' have %d", mapped.Len(), indices, length)
	}
	return nil
}

func checkElems(wanted, found *store.Type) error {
	if hlo.CompatibleElems(wanted, found) {
		return nil
	}
	return common.CheckSameElem(wanted, found)
}

// checkScalarOrLike checks an operand that holds one value for all the elements of t, or one for each.
func checkScalarOrLike(what string, operand, t *store.Type) error {
	if len(operand.Shape) == 0 || operand.MayHaveShapeOf(t) {
		return nil
	}
	return fmt.Errorf("expected %s to be a scalar or to have the shape of '%s', but found '%s'", what, t, operand)
}

func selectType(operands []*store.Type, _ *store.Attr) (*store.Type, error) {
	t, err := hlo.Refined(operands[1:]...)
	return t, cmp.Or(err, checkScalarOrLike("the condition", operands[0], operands[1]))
}

func clampType(operands []*store.Type, _ *store.Attr) (*store.Type, error) {
	low, t, high := operands[0], operands[1], operands[2]
	return t, cmp.Or(checkElems(t, low), checkElems(t, high), checkScalarOrLike("the minimum", low, t), checkScalarOrLike("the maximum", high, t))
}

func roundedType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	if exponent, mantissa := attrs.Get("exponent_bits").Int, attrs.Get("mantissa_bits").Int; exponent < 1 || mantissa < 0 {
		return nil, fmt.Errorf("expected at least 1 exponent bit and 0 mantissa bits, but found %d and %d", exponent, mantissa)
	}
	return operands[0], nil
}

func dimensionSizeType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	return hlo.Tensor(nil, attrs.Context().I32), hlo.CheckDims("'dimension'", []int64{attrs.Get("dimension").Int}, operands[0])
}

func processIDType(_ []*store.Type, attrs *store.Attr) (*store.Type, error) {
	return hlo.Tensor(nil, attrs.Context().IntTypeWithSign(32, store.Unsigned)), nil
}

func tupleType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	return attrs.Context().Type(&store.Type{Kind: store.TupleType, Inputs: operands}), nil
}

func holdsOperandTypes(tuple store.Op) bool {
	return slices.Equal(tuple.Operands().Types(), tuple.Result(0).Type().Inputs)
}

func tupleElementType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	tuple, index := operands[0], attrs.Get("index").Int
	if index < 0 || index >= int64(len(tuple.Inputs)) {
		return nil, fmt.Errorf("expected the index of an element of '%s', but found %d", tuple, index)
	}
	return tuple.Inputs[index], nil
}

func verifyReshape(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	return cmp.Or(checkElems(from, to), common.CheckSameCount(from, to))
}

func verifyIota(op store.Op) error {
	return hlo.CheckDims("'iota_dimension'", []int64{op.Attr("iota_dimension").Int}, op.Result(0).Type())
}

func verifyBroadcastInDim(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	lists, err := perDimension(from, op.Attrs(), "broadcast_dimensions")
	if err != nil {
		return err
	}
	if err := cmp.Or(checkElems(from, to), hlo.CheckDims("'broadcast_dimensions'", lists[0], to)); err != nil || to.Unranked {
		return err
	}
	for dim, size := range from.Shape {
		if target := lists[0][dim]; size != 1 && !common.CompatibleSizes(size, to.Shape[target]) {
			return fmt.Errorf("expected dimension %d of '%s' to be 1 or as long as dimension %d of '%s'", dim, from, target, to)
		}
	}
	return nil
}
