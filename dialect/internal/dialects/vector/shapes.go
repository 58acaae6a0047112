package vector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyBitcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	fromBits, toBits := int64(from.Elem.BitWidth()), int64(to.Elem.BitWidth())
	if len(from.Shape) != len(to.Shape) {
		return common.CannotCast(from, to, "both must have the same rank")
	}
	if last := len(from.Shape) - 1; last >= 0 {
		if !slices.Equal(from.Shape[:last], to.Shape[:last]) {
			return common.CannotCast(from, to, "they may differ only in their last dimension")
		}
		fromBits, toBits = fromBits*from.Shape[last], toBits*to.Shape[last]
	}
	if fromBits != toBits && fromBits != 0 && toBits != 0 {
		return common.CannotCast(from, to, "their last dimensions must hold as many bits")
	}
	return nil
}

func verifyBroadcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	lead := len(to.Shape) - len(from.Shape)
	fits := from == to.Elem || from.Kind == store.VectorType && lead >= 0 && from.Elem == to.Elem
	for i := range from.Shape {
		fits = fits && (dimAt(from, i) == dim{size: 1} || dimAt(from, i) == dimAt(to, lead+i))
	}
	if !fits {
		return fmt.Errorf("cannot broadcast '%s' to '%s'", from, to)
	}
	return nil
}

func verifyShapeCast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if countScalable(from) != countScalable(to) {
		return common.CannotCast(from, to, "both must have as many scalable dimensions")
	}
	return cmp.Or(common.CheckSameElem(from, to), common.CheckSameCount(from, to))
}

func countScalable(t *store.Type) (count int) {
	for _, scalable := range t.Scalable {
		if scalable {
			count++
		}
	}
	return count
}

func verifyDeinterleave(op store.Op) error {
	if t := op.Operand(0).Type(); common.SizeAt(t, len(t.Shape)-1)%2 != 0 {
		return fmt.Errorf("expected an even last size, but found '%s'", t)
	}
	return nil
}

// checkAligned checks the position of a part in a scalable vector.
func checkAligned(op store.Op, part *store.Type) error {
	if position := op.Attr("pos").Int; position%part.NumElements() != 0 {
		return fmt.Errorf("expected a position that is a multiple of the length of '%s', but found %d", part, position)
	}
	return nil
}

func verifyTranspose(op store.Op) error {
	source, permutation := op.Operand(0).Type(), common.Ints(op.Attr("permutation"))
	if len(permutation) != len(source.Shape) || !common.IsPermutation(permutation) {
		return fmt.Errorf("expected a permutation of the dimensions of '%s', but found %s", source, op.Attr("permutation"))
	}
	result := op.Result(0).Type()
	fits := len(result.Shape) == len(permutation)
	for i, from := range permutation {
		fits = fits && result.Shape[i] == source.Shape[from]
	}
	if !fits {
		return fmt.Errorf("expected the sizes of '%s' in the order of the permutation, but found '%s'", source, result)
	}
	return nil
}

// poisonIndex is the position that selects no element.
const poisonIndex = -1

func inferExtract(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if len(operands) == 0 || operands[0].Kind != store.VectorType {
		return nil, errors.New("expected a vector as the first operand")
	}
	dims := dimsOf(operands[0])
	return []*store.Type{vectorOrScalar(dims[min(attrs.Get("static_position").Len(), len(dims)):], operands[0].Elem)}, nil
}

func checkPosition(op store.Op, whole *store.Type, dynamic store.Range) error {
	position := op.Attr("static_position")
	if position.Len() > len(whole.Shape) {
		return fmt.Errorf("expected at most %d indices for '%s', but found %d", len(whole.Shape), whole, position.Len())
	}
	for i := range position.Len() {
		if index := position.IntAt(i); index != store.Dynamic && (index < poisonIndex || index >= whole.Shape[i]) {
			return fmt.Errorf("the index %d is out of bounds for dimension %d of '%s'", index, i, whole)
		}
	}
	return common.CheckIndexList("indices", dynamic, position)
}

func verifyExtract(op store.Op) error {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	if err := checkPosition(op, source, op.Operands().From(1)); err != nil {
		return err
	}
	wanted := vectorOrScalar(dimsOf(source)[op.Attr("static_position").Len():], source.Elem)
	if wraps(wanted, result) || wraps(result, wanted) {
		return nil
	}
	return common.CheckType("the result", result, wanted)
}

// wraps reports whether t is a vector of one scalar, for which it may stand.
func wraps(t, scalar *store.Type) bool {
	return t.Kind == store.VectorType && t.Elem == scalar && t.NumElements() == 1
}

func verifyInsert(op store.Op) error {
	value, dest := op.Operand(0).Type(), op.Operand(1).Type()
	if err := checkPosition(op, dest, op.Operands().From(2)); err != nil {
		return err
	}
	return common.CheckCount("indices and dimensions of the value in all", op.Attr("static_position").Len()+len(value.Shape), len(dest.Shape))
}

func verifyExtractSlice(op store.Op) error {
	source, offsets, sizes := op.Operand(0).Type(), op.Attr("offsets"), op.Attr("sizes")
	if err := cmp.Or(common.CheckCount("sizes", sizes.Len(), offsets.Len()), checkUnitStrides(op, offsets.Len())); err != nil {
		return err
	}
	dims := dimsOf(source)
	for i := range offsets.Len() {
		if err := checkWithin(source, i, offsets.IntAt(i), sizes.IntAt(i)); err != nil {
			return err
		}
		if dims[i].scalable && dims[i].size != sizes.IntAt(i) {
			return fmt.Errorf("expected the slice to take all of the scalable dimension %d of '%s'", i, source)
		}
		dims[i].size = sizes.IntAt(i)
	}
	return common.CheckType("the result", op.Result(0).Type(), vectorOf(dims, source.Elem))
}

func verifyInsertSlice(op store.Op) error {
	value, dest, offsets := op.Operand(0).Type(), op.Operand(1).Type(), op.Attr("offsets")
	lead := len(dest.Shape) - len(value.Shape)
	if lead < 0 {
		return fmt.Errorf("cannot insert '%s' into '%s', which has fewer dimensions", value, dest)
	}
	if err := cmp.Or(common.CheckCount("offsets", offsets.Len(), len(dest.Shape)), checkUnitStrides(op, len(value.Shape))); err != nil {
		return err
	}
	for i := range dest.Shape {
		size := int64(1)
		if i >= lead {
			size = value.Shape[i-lead]
			if part, whole := dimAt(value, i-lead), dimAt(dest, i); (part.scalable || whole.scalable) && part != whole {
				return fmt.Errorf("expected '%s' and '%s' to have the same scalable sizes", value, dest)
			}
		}
		if err := checkWithin(dest, i, offsets.IntAt(i), size); err != nil {
			return err
		}
	}
	return nil
}

func checkUnitStrides(op store.Op, count int) error {
	strides := op.Attr("strides")
	if slices.ContainsFunc(strides.Elems, func(stride *store.Attr) bool { return stride.Int != 1 }) {
		return fmt.Errorf("expected strides of 1, but found %s", strides)
	}
	return common.CheckCount("strides", strides.Len(), count)
}

func checkWithin(whole *store.Type, i int, offset, size int64) error {
	if i >= len(whole.Shape) || offset < 0 || size < 1 || size > whole.Shape[i]-offset {
		return fmt.Errorf("%d elements from offset %d are out of bounds for dimension %d of '%s'", size, offset, i, whole)
	}
	return nil
}

func inferShuffle(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	mask := attrs.Get("mask")
	if len(operands) != 2 || operands[0].Kind != store.VectorType || operands[1].Kind != store.VectorType || !mask.IsKind(store.DenseArrayAttr) || mask.Len() == 0 {
		return nil, errors.New("expected two vectors and a mask that is not empty")
	}
	first, second := dimsOf(operands[0]), dimsOf(operands[1])
	if len(first) == 0 && len(second) == 0 {
		first, second = []dim{{size: 1}}, []dim{{size: 1}}
	}
	if len(first) != len(second) || !slices.Equal(first[1:], second[1:]) {
		return nil, fmt.Errorf("expected vectors that differ only in their first dimension, but found '%s' and '%s'", operands[0], operands[1])
	}
	for i := range mask.Len() {
		if index, count := mask.IntAt(i), first[0].size+second[0].size; index < poisonIndex || index >= count {
			return nil, fmt.Errorf("expected indices below %d in the mask, but found %d", count, index)
		}
	}
	first[0].size = int64(mask.Len())
	return []*store.Type{vectorOf(first, operands[0].Elem)}, nil
}

// maxElements caps the results of a vector.to_elements, whose text need not name them.
const maxElements = 1 << 20

func inferElements(_ *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if len(operands) != 1 || operands[0].Kind != store.VectorType {
		return nil, errors.New("expected one operand, a vector")
	}
	count := operands[0].NumElements()
	if count > maxElements {
		return nil, fmt.Errorf("expected at most %d elements, which is the limit, but '%s' has %d", maxElements, operands[0], count)
	}
	return slices.Repeat([]*store.Type{operands[0].Elem}, int(count)), nil
}
