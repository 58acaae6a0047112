package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// WriteImplicitBody writes a space and a region whose arguments the op has written, and whose bare terminator is implied.
func WriteImplicitBody(w *syntax.Writer, body store.Region) {
	w.Byte(' ')
	w.Region(body, syntax.HideEntryArgs|ImplicitEnd(body))
}

// ReadThenElse reads "{...} else {...}" as two regions. Without an else, the second has no blocks.
func ReadThenElse(r *syntax.Reader, s *syntax.State) {
	s.AddRegion(r.Region(nil))
	if r.Accept("else") {
		s.AddRegion(r.Region(nil))
	} else {
		s.AddRegion(r.Editor.NewRegion())
	}
}

// WriteThenElse writes a space and what ReadThenElse reads.
func WriteThenElse(w *syntax.Writer, op store.Op) {
	WriteImplicitBody(w, op.Region(0))
	if otherwise := op.Region(1); !otherwise.IsEmpty() {
		w.Text(" else")
		WriteImplicitBody(w, otherwise)
	}
}

// SetAssignedTypes gives the types to both sides of "(%a = %x, ...)".
func SetAssignedTypes(r *syntax.Reader, args []syntax.Argument, initial []syntax.Operand, types []*store.Type) {
	r.SetTypes(initial, types)
	for i := range args {
		args[i].Type = types[i]
	}
}

// ParseWhile reads "(%a = %x) : (types) -> types {...} do {...} attributes {...}".
func ParseWhile(r *syntax.Reader, s *syntax.State) {
	var args []syntax.Argument
	var initial []syntax.Operand
	if r.Peek() == '(' {
		args, initial = r.Assignments()
	}
	r.Expect(":")
	t := r.FunctionType()
	SetAssignedTypes(r, args, initial, t.Inputs)
	s.Add(initial...)
	s.AddResults(t.Results...)
	s.AddRegion(r.Region(args))
	r.Expect("do")
	s.AddRegion(r.Region(nil))
	r.AttrDictWithKeyword(s)
}

// PrintWhile writes what ParseWhile reads.
func PrintWhile(w *syntax.Writer, op store.Op) {
	if op.NumOperands() > 0 {
		w.Byte(' ')
		w.Assignments(op.Region(0).Entry().Args(), op.Operands())
	}
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.Text(" do ")
	w.Region(op.Region(1), 0)
	w.AttrDictWithKeyword(op)
}

// SwitchOperands is the SuccessorOperands of an op whose operand groups are a selector, the default's and the cases'.
func SwitchOperands(op store.Op, i int) store.Range {
	if i == 0 {
		return op.OperandGroup(1)
	}
	return Segment(op.OperandGroup(2), op.Attr("case_operand_segments"), i-1)
}
