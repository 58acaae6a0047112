package spirv

import (
	"cmp"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	branchWeights = "branch_weights"
	noControl     = "None"
)

func parseConditional(r *syntax.Reader, s *syntax.State) {
	s.AddAs(r.Ctx.I1, r.Operand())
	var weights []*store.Attr
	if r.OptionalDelimited("[]", func() { weights = append(weights, builtin.ReadInteger(r, r.Ctx.I32)) }) {
		s.Set(branchWeights, r.Ctx.Array(weights...))
	}
	var sizes [2]int
	for i := range sizes {
		r.Expect(",")
		target, operands := r.SuccessorWithOperands()
		s.Successors, sizes[i] = append(s.Successors, target), len(operands)
		s.Add(operands...)
	}
	r.SetSegments(s, 1, sizes[0], sizes[1])
}

func printConditional(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	if weights := op.Attr(branchWeights); weights != nil {
		w.Text(" [")
		w.Ints(common.Ints(weights))
		w.Byte(']')
	}
	for i := range op.NumSuccessors() {
		w.Text(", ")
		w.SuccessorWithOperands(op.Successor(i), op.OperandGroup(1+i))
	}
}

func verifyConditional(op store.Op) error {
	if weights := op.Attr(branchWeights); weights != nil {
		return common.CheckCount("branch weights", weights.Len(), 2)
	}
	return nil
}

// parseCases takes the selector's type; the default's block, operands and types; and the literals, blocks, operands and types of the cases.
func parseCases(r *syntax.Reader, args []*syntax.Slot) {
	readTarget := func(blocks, operands, types *syntax.Slot) int {
		r.Expect(":")
		return common.ReadDestination(r, blocks, operands, types)
	}
	selector := args[0].Types[0]
	if selector.Kind != store.IntegerType {
		r.Failf("expected a selector of an integer type, but found '%s'", selector)
	}
	r.Expect("default")
	readTarget(args[1], args[2], args[3])
	var literals []*store.Attr
	for r.AcceptByte(',') {
		// A literal is written without a sign, whichever its type has.
		literal := builtin.ReadInteger(r, r.Ctx.I64)
		literals = append(literals, r.Ctx.Int(selector, literal.Int))
		args[6].Sizes = append(args[6].Sizes, readTarget(args[5], args[6], args[7]))
	}
	if len(literals) > 0 {
		args[4].Attr = common.DenseVector(r, selector, literals)
	}
}

func printCases(w *syntax.Writer, op store.Op, args []*syntax.Slot) {
	w.Text("  default: ")
	w.SuccessorWithOperands(op.Successor(0), args[2].Values)
	literals := args[4].Attr
	if literals == nil {
		return
	}
	operands, mask := args[6].Values, uint64(math.MaxUint64)>>max(64-literals.ElemType().BitWidth(), 0)
	for i, size := range args[6].Sizes {
		w.Byte(',')
		w.Newline()
		w.Text("  ")
		w.Uint(uint64(literals.IntAt(i)) & mask)
		w.Text(": ")
		w.SuccessorWithOperands(op.Successor(1+i), operands.Slice(0, size))
		operands = operands.From(size)
	}
	w.Newline()
}

func verifySwitch(op store.Op) error {
	literals, cases := op.Attr("literals"), op.NumSuccessors()-1
	err := cmp.Or(
		common.CheckCount("literals", literals.Len(), cases),
		common.CheckCount("case operand segments", op.Attr("case_operand_segments").Len(), cases))
	if err == nil && literals != nil {
		return common.CheckType("a literal", literals.ElemType(), op.Operand(0).Type())
	}
	return err
}

// structured returns the hooks of a loop or a selection, whose hints are in the named attribute.
func structured(control string) syntax.Op {
	return syntax.Op{
		Parse: func(r *syntax.Reader, s *syntax.State) {
			if r.Accept("control") {
				r.Expect("(")
				readNamedCase(r, s, control)
				r.Expect(")")
			} else {
				s.Set(control, common.EnumAttr(r.Ctx, s.Name.Def.Attr(control).Constraint.Class, noControl))
			}
			if r.Accept("->") {
				s.AddResults(r.Types()...)
			}
			s.AddRegion(r.Region(nil))
		},
		Print: func(w *syntax.Writer, op store.Op) {
			if hints := common.CaseOf(op, control); hints != noControl {
				w.Text(" control(", hints, ")")
			}
			if op.NumResults() > 0 {
				w.Text(" -> ")
				w.TypesOf(op.Results())
			}
			w.Byte(' ')
			w.Region(op.Region(0), syntax.HideEntryArgs)
		},
		Fits: common.HasPlainRegion,
	}
}
