package smt

import (
	"math/big"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// signedText returns the bits of an integer as a signed number, whichever sign its type has.
func signedText(a *store.Attr) string {
	value, width := a.BigValue(), a.Type.BitWidth()
	if value.Sign() > 0 && value.BitLen() == width {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	return value.String()
}

// parseInt stores a number as upstream does: in an unsigned type with 4 bits for each digit, and a sign bit if that leaves none.
func parseInt(r *syntax.Reader, s *syntax.State) {
	before := r.End()
	n := r.Number()
	digits := n.Digits
	if n.IsHex {
		digits = digits[len("0x"):]
	}
	value, width := new(big.Int), 64
	digits = strings.TrimLeft(digits, "0")
	if digits != "" {
		width = 4 * len(digits)
		if width >= builtin.MaxIntegerWidth {
			r.FailAtf(n.At, "expected an integer of fewer than %d bits", builtin.MaxIntegerWidth)
		}
		r.Seek(before)
		value = builtin.ReadInteger(r, r.Ctx.IntType(width+1)).BigValue()
		if value.BitLen() == width {
			width++
		}
	}
	s.Set("value", r.Ctx.BigInt(r.Ctx.IntTypeWithSign(width, store.Unsigned), value))
	r.AttrDict(s)
	s.AddResults(r.Ctx.DialectType("smt.int"))
}

func printInt(w *syntax.Writer, op store.Op) {
	w.Text(" ", signedText(op.Attr("value")))
	w.AttrDict(op, "value")
}

func fitsInt(op store.Op) bool { return op.Attr("value").Type.Sign == store.Unsigned }

func nameInt(op store.Op, name func(store.Value, string)) {
	if value := op.Attr("value"); value.IsKind(store.IntegerAttr) {
		name(op.Result(0), "c"+signedText(value))
	}
}
