package syntax

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// AtOperand reports whether a value's name is next.
func (r *Reader) AtOperand() bool { return r.Peek() == '%' }

// Operands reads operands separated by commas, perhaps none.
func (r *Reader) Operands() []Operand {
	start := len(r.operands)
	for more := r.AtOperand(); more; more = r.AcceptByte(',') {
		r.operands = append(r.operands, r.Operand())
	}
	return r.operands[start:len(r.operands):len(r.operands)]
}

// OneOperand reads an operand as a list of one.
func (r *Reader) OneOperand() []Operand {
	r.operands = append(r.operands, r.Operand())
	return r.operands[len(r.operands)-1 : len(r.operands) : len(r.operands)]
}

// OperandsIn reads Operands between two brackets such as "[]".
func (r *Reader) OperandsIn(brackets string) []Operand {
	r.Expect(brackets[:1])
	operands := r.Operands()
	r.Expect(brackets[1:])
	return operands
}

// AppendArgument is append for a list of arguments that is being read, and starts as nil.
func (r *Reader) AppendArgument(list []Argument, arg Argument) []Argument {
	if n := len(list); n > 0 && &list[n-1] != &r.arguments[len(r.arguments)-1] { // another list was read in between
		r.arguments = append(r.arguments, list...)
	}
	r.arguments = append(r.arguments, arg)
	return slices.Clip(r.arguments[len(r.arguments)-len(list)-1:])
}

// TypedOperands reads "%a, %b : t, u", or nothing.
func (r *Reader) TypedOperands() []Operand {
	operands := r.Operands()
	if len(operands) > 0 {
		r.Expect(":")
		r.SetTypes(operands, r.Types())
	}
	return operands
}

// SetTypes gives each operand its type, and fails unless there are as many of both.
func (r *Reader) SetTypes(operands []Operand, types []*store.Type) []Operand {
	if len(operands) != len(types) {
		at := r.End()
		if len(operands) > 0 {
			at = operands[0].At
		}
		r.FailAtf(at, "expected %d operand types, one for each operand, but found %d", len(operands), len(types))
	}
	for i := range operands {
		operands[i].Type = types[i]
	}
	return operands
}

// SuccessorWithOperands reads "^name" or "^name(%a : t)".
func (r *Reader) SuccessorWithOperands() (store.Block, []Operand) {
	block := r.Successor()
	if !r.AcceptByte('(') {
		return block, nil
	}
	operands := r.TypedOperands()
	r.Expect(")")
	return block, operands
}

// ArgumentName reads the name of a block argument, and its location if it has one.
func (r *Reader) ArgumentName() Argument {
	arg := Argument{At: r.Pos()}
	arg.Name = r.Sigiled('%', "a name for the argument")
	arg.Loc = r.OptionalLoc()
	return arg
}

// Argument reads "%name: type {attributes} loc(...)". Attributes are read only if withAttrs is set.
func (r *Reader) Argument(withAttrs bool) Argument {
	arg := Argument{At: r.Pos()}
	arg.Name = r.Sigiled('%', "a name for the argument")
	arg.Type = r.ColonType()
	if withAttrs {
		arg.Attrs = r.OptionalDict()
	}
	arg.Loc = r.OptionalLoc()
	return arg
}

// Assignments reads "(%a = %x, %b = %y)". The caller fills in the types.
func (r *Reader) Assignments() (args []Argument, initial []Operand) {
	r.Delimited("()", func() {
		args = append(args, r.ArgumentName())
		r.Expect("=")
		initial = append(initial, r.Operand())
	})
	return args, initial
}

// OptionalRegion reads a region if one is next, and otherwise returns one with no blocks.
func (r *Reader) OptionalRegion(args []Argument) store.Region {
	if r.AtBrace() {
		return r.Region(args)
	}
	return r.Editor.NewRegion()
}
