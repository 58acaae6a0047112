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

// AddTyped appends operands that have their types to the slots for them and for those types.
func AddTyped(operands, types *syntax.Slot, added []syntax.Operand) {
	operands.Operands = append(operands.Operands, added...)
	for _, operand := range added {
		types.Types = append(types.Types, operand.Type)
	}
}

// ReadDestination appends a successor, its operands and their types to the slots, and returns the number of operands.
func ReadDestination(r *syntax.Reader, blocks, operands, types *syntax.Slot) int {
	block, passed := r.SuccessorWithOperands()
	blocks.Successors = append(blocks.Successors, block)
	AddTyped(operands, types, passed)
	return len(passed)
}
