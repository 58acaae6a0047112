package smt

import (
	"errors"
	"fmt"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// bitVector names both the type and the attribute, which holds an integer of that width.
const bitVector = "smt.bv"

// widthOf returns 0 if t is no bit vector.
func widthOf(t *store.Type) int64 {
	if !t.Is(bitVector) {
		return 0
	}
	return max(t.Params[0].Int, 0)
}

func vectorOf(ctx *store.Context, width int64) *store.Type {
	return ctx.DialectType(bitVector, ctx.Int(ctx.I64, width))
}

func parseVector(r *syntax.Reader, t *store.Type) *store.Attr {
	width := widthOf(t)
	if width == 0 || width > builtin.MaxIntegerWidth {
		r.Failf("expected the value to be followed by a type such as '!smt.bv<8>'")
	}
	r.Expect("<")
	value := builtin.ReadInteger(r, r.Ctx.IntType(int(width)))
	r.Expect(">")
	return r.Ctx.Attr(&store.Attr{Kind: store.DialectAttr, Name: bitVector, Elems: []*store.Attr{value}, Type: t})
}

func printVector(w *syntax.Writer, a *store.Attr) { w.Text("<", signedText(a.Elems[0]), ">") }

func nameVector(op store.Op, name func(store.Value, string)) {
	if value := op.Attr("value"); value.Is(bitVector) {
		name(op.Result(0), fmt.Sprintf("c%s_bv%d", signedText(value.Elems[0]), widthOf(value.Type)))
	}
}

func inferConstant(_ *store.Context, _ []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	value := attrs.Get("value")
	if !value.Is(bitVector) {
		return nil, errors.New("expected a '#smt.bv' in 'value'")
	}
	return []*store.Type{value.Type}, nil
}

func inferConcat(ctx *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if len(operands) != 2 || widthOf(operands[0]) == 0 || widthOf(operands[1]) == 0 {
		return nil, errors.New("expected two bit vectors")
	}
	return []*store.Type{vectorOf(ctx, widthOf(operands[0])+widthOf(operands[1]))}, nil
}

func parseRepeat(r *syntax.Reader, s *syntax.State) {
	at, count := r.Pos(), r.Int()
	r.Expect("times")
	input := r.Operand()
	r.AttrDict(s)
	input.Type = r.ColonType()
	width := widthOf(input.Type)
	if width == 0 || count <= 0 || count > math.MaxInt64/width {
		r.FailAtf(at, "expected a bit vector and a positive count that give a width of at most 63 bits")
	}
	s.Add(input)
	s.AddResults(vectorOf(r.Ctx, count*width))
}

func printRepeat(w *syntax.Writer, op store.Op) {
	input := op.Operand(0)
	w.Byte(' ')
	w.Int(widthOf(op.Result(0).Type()) / widthOf(input.Type()))
	w.Text(" times ")
	w.Value(input)
	w.AttrDict(op)
	w.ColonType(input.Type())
}

func verifyRepeat(op store.Op) error {
	part, whole := widthOf(op.Operand(0).Type()), widthOf(op.Result(0).Type())
	if part == 0 || whole == 0 || whole%part != 0 {
		return fmt.Errorf("expected a result whose width is a multiple of %d, but found %d", part, whole)
	}
	return nil
}
