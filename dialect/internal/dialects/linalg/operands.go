package linalg

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// readOperands reads "<{properties}> {attributes} ins(...) outs(...)", of which any part may be missing.
func readOperands(r *syntax.Reader, s *syntax.State) (inputs, outputs int) {
	if r.AcceptByte('<') {
		s.Attrs = r.Entries(s.Attrs)
		r.Expect(">")
	}
	r.AttrDict(s)
	return readGroup(r, s, "ins"), readGroup(r, s, "outs")
}

func readGroup(r *syntax.Reader, s *syntax.State, keyword string) int {
	if !r.Accept(keyword) {
		return 0
	}
	r.Expect("(")
	operands := r.TypedOperands()
	r.Expect(")")
	s.Add(operands...)
	return len(operands)
}

func writeOperands(w *syntax.Writer, op store.Op) {
	for i, keyword := range [...]string{" ins(", " outs("} {
		if group := op.OperandGroup(i); group.Len() > 0 {
			w.Text(keyword)
			w.TypedValues(group)
			w.Byte(')')
		}
	}
}

// addTensorResults gives the op a result for each of its last operands that is a tensor.
func addTensorResults(s *syntax.State, outputs int) {
	for _, output := range s.Operands[len(s.Operands)-outputs:] {
		if output.Type.Kind == store.TensorType {
			s.AddResults(output.Type)
		}
	}
}

// readIntList reads "name = [1, 2]".
func readIntList(r *syntax.Reader, s *syntax.State, name string) {
	var values []int64
	r.Expect(name, "=")
	r.Delimited("[]", func() { values = append(values, r.Int()) })
	s.Set(name, r.Ctx.IntArray(r.Ctx.I64, values...))
}

// writeIntList writes what readIntList reads, with a space on each side as upstream has it.
func writeIntList(w *syntax.Writer, op store.Op, name string) {
	w.Text(" ", name, " = [")
	w.Ints(common.Ints(op.Attr(name)))
	w.Text("] ")
}

// isIterated reports whether the body gets the elements of an operand of type t, and not the operand itself.
func isIterated(t *store.Type) bool {
	return t.HasRank() && t.Kind != store.VectorType
}

func argumentType(operand *store.Type) *store.Type {
	if isIterated(operand) {
		return operand.Elem
	}
	return operand
}

func shapeOf(operand store.Value) []int64 {
	if t := operand.Type(); isIterated(t) {
		return t.Shape
	}
	return nil
}

// writtenArguments returns the types of the body's arguments for operands that have just been read.
func writtenArguments(s *syntax.State) []*store.Type {
	types := make([]*store.Type, len(s.Operands))
	for i, operand := range s.Operands {
		types[i] = argumentType(operand.Type)
	}
	return types
}

func createdArguments(s *store.OpState) []*store.Type {
	types := make([]*store.Type, len(s.Operands))
	for i, operand := range s.Operands {
		types[i] = argumentType(operand.Type())
	}
	return types
}
