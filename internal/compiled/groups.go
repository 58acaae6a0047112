package compiled

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// OperandGroup returns what entry i of an operand list matches if it is a range or follows one:
// segment i of an op with segments, and otherwise the operands from i on.
func OperandGroup(op store.Op, i int) (group store.Range, exists bool) {
	if op.HasTrait(ods.AttrSizedOperandSegments) {
		return segment(op.Operands(), op.Attr(ods.OperandSegmentSizes), i)
	}
	return op.Operands().From(i), i <= op.NumOperands()
}

// ResultGroup is like OperandGroup, for results.
func ResultGroup(op store.Op, i int) (group store.Range, exists bool) {
	if op.HasTrait(ods.AttrSizedResultSegments) {
		return segment(op.Results(), op.Attr(ods.ResultSegmentSizes), i)
	}
	return op.Results().From(i), i <= op.NumResults()
}

func segment(values store.Range, sizes *store.Attr, i int) (group store.Range, exists bool) {
	if !sizes.IsKind(store.DenseArrayAttr) || !sizes.Value.IsIntOrIndex() || i >= sizes.Len() {
		return group, false
	}
	start := 0
	for j := range i {
		start += int(sizes.IntAt(j))
	}
	return values.Slice(start, start+int(sizes.IntAt(i))), true
}
