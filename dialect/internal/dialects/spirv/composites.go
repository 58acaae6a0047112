package spirv

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// partOf returns the type of the part of a composite that the indices lead to.
func partOf(t *store.Type, indices *store.Attr) (*store.Type, error) {
	if !indices.IsKind(store.ArrayAttr) || indices.Len() == 0 {
		return nil, errors.New("expected at least one index")
	}
	for _, index := range indices.Elems {
		part, count := t.Elem, int64(math.MaxInt64)
		switch {
		case t.Is(arrayType):
			part, count = t.Param("elementType").Value, t.Param("numElements").Int
		case t.Is(runtimeArrayType):
			part = t.Param("elementType").Value
		case t.Is(matrixType):
			part, count = t.Param("columnType").Value, t.Param("numColumns").Int
		case t.Is(structType):
			members := membersOf(t).Elems
			count = int64(len(members))
			if 0 <= index.Int && index.Int < count {
				part = members[index.Int].Value
			}
		case t.Kind == store.VectorType:
			count = t.NumElements()
		case !t.Is(cooperativeType) && !t.Is(tensorType):
			return nil, fmt.Errorf("expected a composite type to index, but found '%s'", t)
		}
		if part == nil || count != math.MaxInt64 && (index.Int < 0 || index.Int >= count) {
			return nil, fmt.Errorf("expected an index below %d for '%s', but found %d", count, t, index.Int)
		}
		t = part
	}
	return t, nil
}

func inferExtracted(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	if err := common.CheckCount("operands", len(operands), 1); err != nil {
		return nil, err
	}
	part, err := partOf(operands[0], attrs.Get("indices"))
	return []*store.Type{part}, err
}

func verifyInsert(op store.Op) error {
	whole := op.Operand(1).Type()
	part, err := partOf(whole, op.Attr("indices"))
	if err != nil {
		return err
	}
	return cmp.Or(common.CheckType("the object", op.Operand(0).Type(), part), common.CheckType("the result", op.Result(0).Type(), whole))
}

// halfOf returns the type of the members of a struct that has two alike, or nil for any other type.
func halfOf(t *store.Type) *store.Type {
	if t.Is(structType) {
		if members := membersOf(t).Elems; len(members) == 2 && members[0] == members[1] {
			return members[0].Value
		}
	}
	return nil
}

const wantedHalves = "expected a struct with two members of one type, but found '%s'"

// parseExtended reads arithmetic whose result has a low and a high half.
func parseExtended(r *syntax.Reader, s *syntax.State) {
	r.AttrDict(s)
	operands := r.Operands()
	at := r.Pos()
	t := r.ColonType()
	if halfOf(t) == nil {
		r.FailAtf(at, wantedHalves, t)
	}
	s.AddAs(halfOf(t), operands...)
	s.AddResults(t)
}

func printExtended(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.AttrDict(op)
	w.Values(op.Operands())
	w.ColonType(op.Result(0).Type())
}

func verifyExtended(op store.Op) error {
	half := halfOf(op.Result(0).Type())
	if half == nil {
		return fmt.Errorf(wantedHalves, op.Result(0).Type())
	}
	return common.CheckTypes("operand", op.Operands(), []*store.Type{half, half}, "the result")
}
