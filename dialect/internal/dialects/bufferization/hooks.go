// Package bufferization holds what the bufferization dialect keeps in code and not in its definitions.
package bufferization

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"bufferization.alloc_tensor":               {Parse: parseAllocTensor, Print: printAllocTensor, Verify: verifyAllocTensor},
		"bufferization.dealloc":                    {Infer: inferDealloc, Verify: verifyDealloc},
		"bufferization.materialize_in_destination": {Verify: verifyMaterialize, Effects: materializeEffects},
		"bufferization.to_buffer":                  {Verify: verifyConversion},
		"bufferization.to_tensor":                  {Verify: verifyConversion},
	}}
}

func parseAllocTensor(r *syntax.Reader, s *syntax.State) {
	sizes := r.OperandsIn("()")
	var copied, hint []syntax.Operand
	if r.Accept("copy") {
		r.Expect("(")
		copied = r.OneOperand()
		r.Expect(")")
	}
	if r.Accept("size_hint") {
		r.Expect("=")
		hint = r.OneOperand()
	}
	r.AttrDict(s)
	r.Expect(":")
	t := r.TypeOfKind(store.TensorType, "a tensor type")
	s.AddAs(r.Ctx.Index, sizes...)
	s.AddAs(t, copied...)
	s.AddAs(r.Ctx.Index, hint...)
	s.AddResults(t)
	r.SetSegments(s, len(sizes), len(copied), len(hint))
}

func printAllocTensor(w *syntax.Writer, op store.Op) {
	w.ValuesIn("()", op.Group("dynamic_sizes"))
	if copied := op.Group("copy"); copied.Len() > 0 {
		w.Text(" copy")
		w.ValuesIn("()", copied)
	}
	if hint := op.Group("size_hint"); hint.Len() > 0 {
		w.Text(" size_hint=")
		w.Values(hint)
	}
	w.AttrDict(op, ods.OperandSegmentSizes)
	w.ColonType(op.Result(0).Type())
}

func verifyAllocTensor(op store.Op) error {
	t, sizes := op.Result(0).Type(), op.Group("dynamic_sizes").Len()
	if copied := op.Group("copy"); copied.Len() > 0 {
		return cmp.Or(common.CheckCount("dynamic sizes beside 'copy'", sizes, 0), common.CheckType("the copied tensor", copied.At(0).Type(), t))
	}
	return common.CheckDynamicSizes(t, sizes)
}

func inferDealloc(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	const retained = 2
	sizes := attrs.Get(ods.OperandSegmentSizes)
	if !sizes.IsKind(store.DenseArrayAttr) || sizes.Len() != retained+1 || uint64(sizes.IntAt(retained)) > uint64(len(operands)) {
		return nil, errors.New("expected 'operandSegmentSizes' to say how many memrefs are retained")
	}
	return slices.Repeat([]*store.Type{ctx.I1}, int(sizes.IntAt(retained))), nil
}

func verifyDealloc(op store.Op) error {
	return cmp.Or(
		common.CheckCount("conditions, one for each memref", op.Group("conditions").Len(), op.Group("memrefs").Len()),
		common.CheckCount("results, one for each retained memref", op.NumResults(), op.Group("retained").Len()))
}

func verifyMaterialize(op store.Op) error {
	source, dest := op.Operand(0).Type(), op.Operand(1).Type()
	switch toMemRef := dest.Kind == store.MemRefType; {
	case !common.CompatibleShapes(source, dest):
		return fmt.Errorf("expected a destination with the shape of '%s', but found '%s'", source, dest)
	case toMemRef != (op.Attr("writable") != nil):
		return errors.New("expected 'writable' if and only if the destination is a memref")
	case toMemRef:
		return common.CheckCount("results, since the destination is a memref", op.NumResults(), 0)
	case op.Attr("restrict") != nil:
		return errors.New("expected 'restrict' only if the destination is a memref")
	}
	return common.CheckTypes("result", op.Results(), []*store.Type{dest}, "the destination")
}

func materializeEffects(op store.Op) ods.Effects {
	if op.NumOperands() == 2 && op.Operand(1).Type().Kind == store.TensorType {
		return 0
	}
	return ods.Writes
}

func verifyConversion(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from.HasRank() && to.HasRank() && (from.Elem != to.Elem || !slices.Equal(from.Shape, to.Shape)) {
		return common.CannotCast(from, to, "both must have the same shape and element type")
	}
	return nil
}
