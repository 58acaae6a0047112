package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ReadTypedInto reads "%a : t", and appends the operand to the first of the slots and its type to the second.
func ReadTypedInto(r *syntax.Reader, slots []*syntax.Slot) {
	slots[0].Operands = append(slots[0].Operands, r.Operand())
	slots[1].Types = append(slots[1].Types, r.ColonType())
}

// WriteTyped writes "%a : t".
func WriteTyped(w *syntax.Writer, v store.Value) {
	w.Value(v)
	w.ColonType(v.Type())
}
