package llvm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	position = "position"
	mask     = "mask"
)

// quotedPredicate is the syntax of a comparison's predicate, which is a case of the enum in quotes.
func quotedPredicate(enum string) syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = readCase(r, enum) },
		Print: func(w *syntax.Writer, op store.Op, _ []*syntax.Slot) { w.Quoted(common.CaseOf(op, "predicate")) },
	}
}

// member returns the type at an index of an array or a struct.
func member(t *store.Type, index int64) (*store.Type, error) {
	var count uint64
	switch {
	case t.Is(arrayType):
		count = uint64(t.Params[1].Int)
		if index >= 0 && uint64(index) < count {
			return t.Params[0].Value, nil
		}
	case t.Is(structType):
		members := membersOf(t)
		count = uint64(members.Len())
		if uint64(index) < count {
			return members.Elems[index].Value, nil
		}
	default:
		return nil, fmt.Errorf("expected an array or a struct to index, but found '%s'", t)
	}
	return nil, fmt.Errorf("expected an index below %d into '%s', but found %d", count, t, index)
}

// memberAt returns the type that a list of indices leads to.
func memberAt(t *store.Type, indices *store.Attr) (_ *store.Type, err error) {
	for i := 0; i < indices.Len() && err == nil; i++ {
		t, err = member(t, indices.IntAt(i))
	}
	return t, err
}

// deriveMemberType reads nothing. It takes the type to set, that of the container, and the position.
func deriveMemberType(r *syntax.Reader, args []*syntax.Slot) {
	t, err := memberAt(args[1].Types[0], args[2].Attr)
	if err != nil {
		r.FailAtf(r.End()-1, "%v", err)
	}
	args[0].Types = []*store.Type{t}
}

func inferExtracted(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if len(operands) != 1 || !attrs.Get(position).IsKind(store.DenseArrayAttr) {
		return nil, errors.New("expected a container and a 'position'")
	}
	t, err := memberAt(operands[0], attrs.Get(position))
	return []*store.Type{t}, err
}

func verifyInsert(op store.Op) error {
	t, err := memberAt(op.Operand(0).Type(), op.Attr(position))
	if err != nil {
		return err
	}
	return common.CheckType("the inserted value", op.Operand(1).Type(), t)
}

// shuffled returns the type of a shuffle of two vectors of type t.
func shuffled(t *store.Type, indices *store.Attr) (*store.Type, error) {
	if t.Kind != store.VectorType || len(t.Shape) != 1 {
		return nil, fmt.Errorf("expected a vector of one dimension, but found '%s'", t)
	}
	if indices.Len() == 0 {
		return nil, errors.New("expected a 'mask' that is not empty")
	}
	return t.WithShape([]int64{int64(indices.Len())}), nil
}

// deriveShuffledType reads nothing. It takes the type of the vectors, the type to set, and the mask.
func deriveShuffledType(r *syntax.Reader, args []*syntax.Slot) {
	t, err := shuffled(args[0].Types[0], args[2].Attr)
	if err != nil {
		r.FailAtf(r.End()-1, "%v", err)
	}
	args[1].Types = []*store.Type{t}
}

func inferShuffled(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if err := common.CheckCount("operands", len(operands), 2); err != nil {
		return nil, err
	}
	t, err := shuffled(operands[0], attrs.Get(mask))
	return []*store.Type{t}, err
}

func fitsShuffle(op store.Op) bool {
	t, _ := shuffled(op.Operand(0).Type(), op.Attr(mask))
	return t == op.Result(0).Type()
}

func verifyShuffle(op store.Op) error {
	if t := op.Operand(0).Type(); t.IsScalable() && slices.ContainsFunc(common.Ints(op.Attr(mask)), func(i int64) bool { return i != 0 }) {
		return fmt.Errorf("expected only zeros in the 'mask' for the scalable '%s'", t)
	}
	return nil
}
