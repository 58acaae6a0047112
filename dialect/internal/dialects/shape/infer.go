package shape

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// inferring returns the Infer hook of an op with count operands and one result.
func inferring(count int, result func(*store.Context, []*store.Type) *store.Type) func(*store.Context, []*store.Type, *store.Attr) ([]*store.Type, error) {
	return func(ctx *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
		if err := common.CheckCount("operands", len(operands), count); err != nil {
			return nil, err
		}
		return []*store.Type{result(ctx, operands)}, nil
	}
}

// holdsErrors reports whether a value of type t may be an error in place of a shape or a size.
func holdsErrors(t *store.Type) bool {
	return t.Is(shapeType) || t.Is(sizeType) || t.Is(valueShapeType)
}

func verifyErrorsKept(op store.Op) error {
	if t := op.Result(0).Type(); !holdsErrors(t) && slices.ContainsFunc(op.Operands().Types(), holdsErrors) {
		return fmt.Errorf("expected a result that can hold an error, as an operand can, but found '%s'", t)
	}
	return nil
}

func sizeOrIndex(ctx *store.Context, operands []*store.Type) *store.Type {
	if slices.ContainsFunc(operands, holdsErrors) {
		return ctx.DialectType(sizeType)
	}
	return ctx.Index
}

func commonOrSize(ctx *store.Context, operands []*store.Type) *store.Type {
	if operands[0] == operands[1] {
		return operands[0]
	}
	return ctx.DialectType(sizeType)
}

func meet(_ *store.Context, operands []*store.Type) *store.Type {
	a, b := operands[0], operands[1]
	if holdsErrors(b) || a.HasStaticShape() && !b.HasStaticShape() {
		return b
	}
	return a
}

func extentTensor(ctx *store.Context, rank int64) *store.Type {
	return ctx.Shaped(store.TensorType, []int64{rank}, ctx.Index)
}

func shapeOf(ctx *store.Context, operands []*store.Type) *store.Type {
	switch t := operands[0]; {
	case t.Is(valueShapeType):
		return ctx.DialectType(shapeType)
	case t.HasRank():
		return extentTensor(ctx, int64(len(t.Shape)))
	default:
		return extentTensor(ctx, store.Dynamic)
	}
}

func inferConstShape(ctx *store.Context, _ []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	shape := attrs.Get("shape")
	if !shape.IsKind(store.DenseAttr) {
		return nil, errors.New("expected dense elements in 'shape'")
	}
	return []*store.Type{extentTensor(ctx, int64(shape.Len()))}, nil
}

func verifyShapeOf(op store.Op) error {
	return cmp.Or(verifyErrorsKept(op), common.CheckShape("the result", op.Result(0).Type(), common.SizeAt(shapeOf(op.Context(), op.Operands().Types()), 0)))
}

func verifyConstShape(op store.Op) error {
	if op.Result(0).Type().Is(shapeType) {
		return nil
	}
	return common.Inferred(inferConstShape)(op)
}

func needsOperands(least int) func(store.Op) error {
	return func(op store.Op) error {
		if op.NumOperands() < least {
			return fmt.Errorf("expected at least %s, but found %d", phrase.Count(least, "operand"), op.NumOperands())
		}
		return nil
	}
}
