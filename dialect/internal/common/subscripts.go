package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Indexed returns the check of an op whose operands from position base on are a shaped value and one index for each dimension.
func Indexed(base int) func(store.Op) error {
	return func(op store.Op) error { return CheckIndices(op.Operand(base).Type(), op.NumOperands()-base-1) }
}

// Sized returns the check of an op whose operands from position first on are the dynamic sizes of its result.
func Sized(first int) func(store.Op) error {
	return func(op store.Op) error { return CheckDynamicSizes(op.Result(0).Type(), op.NumOperands()-first) }
}

// ReadSubscripted reads "%base[%i, %j]", adds them all to the operands, and returns the position of the base, which has no type yet.
func ReadSubscripted(r *syntax.Reader, s *syntax.State) int {
	base := len(s.Operands)
	s.Add(r.Operand())
	s.AddAs(r.Ctx.Index, r.OperandsIn("[]")...)
	return base
}

// WriteSubscripted writes the first of the values, and the rest in square brackets.
func WriteSubscripted(w *syntax.Writer, values store.Range) {
	w.Value(values.At(0))
	w.ValuesIn("[]", values.From(1))
}
