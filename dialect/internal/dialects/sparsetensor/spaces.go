package sparsetensor

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Both types have an encoding, a first level and the level after the last.
const (
	spaceType    = "sparse_tensor.iter_space"
	iteratorType = "sparse_tensor.iterator"

	wantedLevels = "expected a range of levels that is not empty, but found %d to %d"
)

func parseLevelRange(r *syntax.Reader, args []*syntax.Slot) {
	at, from := r.Pos(), r.Int()
	to := from + 1
	if r.Accept("to") {
		to = r.Int()
	}
	if from < 0 || to <= from {
		r.FailAtf(at, wantedLevels, from, to)
	}
	args[0].Attr, args[1].Attr = r.Ctx.Int(r.Ctx.Index, from), r.Ctx.Int(r.Ctx.Index, to)
}

func printLevelRange(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	from, to := args[0].Attr.Int, args[1].Attr.Int
	w.Int(from)
	if to != from+1 {
		w.Text(" to ")
		w.Int(to)
	}
}

func verifyLevels(op store.Op) error {
	if from, to := op.Attr("loLvl").Int, op.Attr("hiLvl").Int; from < 0 || to <= from {
		return fmt.Errorf(wantedLevels, from, to)
	}
	return nil
}

func inferSpace(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	from, to := attrs.Get("loLvl"), attrs.Get("hiLvl")
	if len(operands) == 0 || !operands[0].Encoding.Is(encodingAttr) || from == nil || to == nil {
		return nil, errors.New("expected a sparse tensor, 'loLvl' and 'hiLvl'")
	}
	return []*store.Type{ctx.DialectType(spaceType, operands[0].Encoding, from, to)}, nil
}

func readSpaceType(r *syntax.Reader) *store.Type {
	at := r.Pos()
	t := r.Type()
	if !t.Is(spaceType) {
		r.FailAtf(at, "expected a '!%s', but found '%s'", spaceType, t)
	}
	return t
}

func iteratorOf(space *store.Type) *store.Type {
	return space.Context().DialectType(iteratorType, space.Params...)
}

func numLevels(space *store.Type) int {
	return int(space.Param("hiLvl").Int - space.Param("loLvl").Int)
}
