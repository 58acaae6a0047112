package llvm

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	caseValues       = "case_values"
	caseSegments     = "case_operand_segments"
	indirectSegments = "indbr_operand_segments"
	cleanup          = "cleanup"
)

// groupAfterFirst gives the operands of a successor, for an op that has a group for each after one of its own.
func groupAfterFirst(op store.Op, i int) store.Range { return op.OperandGroup(1 + i) }

func indirectOperands(op store.Op, i int) store.Range {
	return common.Segment(op.OperandGroup(1), op.Attr(indirectSegments), i)
}

// readDestination adds a successor to the slots for the successors, their operands and the types of those.
func readDestination(r *syntax.Reader, blocks, operands, types *syntax.Slot) {
	count := common.ReadDestination(r, blocks, operands, types)
	operands.Sizes = append(operands.Sizes, count)
	types.Sizes = operands.Sizes
}

// writeDestinations writes each successor on a line of its own, after what label writes.
func writeDestinations(w *syntax.Writer, blocks, operands *syntax.Slot, label func(i int)) {
	values := operands.Values
	for i, block := range blocks.Successors {
		if i > 0 {
			w.Byte(',')
		}
		w.Newline()
		label(i)
		w.SuccessorWithOperands(block, values.Slice(0, operands.Sizes[i]))
		values = values.From(operands.Sizes[i])
	}
}

// parseCases takes the type of the value, the case values, and the three slots of readDestination.
func parseCases(r *syntax.Reader, args []*syntax.Slot) {
	t := args[0].Types[0]
	if t.Kind != store.IntegerType {
		r.Failf("expected an integer type for the value, but found '%s'", t)
	}
	var values []*store.Attr
	r.Delimited("[]", func() {
		values = append(values, builtin.ReadInteger(r, t))
		r.Expect(":")
		readDestination(r, args[2], args[3], args[4])
	})
	if len(values) > 0 {
		args[1].Attr = common.DenseVector(r, t, values)
	}
}

func printCases(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Byte('[')
	writeDestinations(w, args[2], args[3], func(i int) {
		w.Text("  ")
		writeSigned(w, builtin.Element(args[1].Attr, i))
		w.Text(": ")
	})
	w.Newline()
	w.Byte(']')
}

func verifySwitch(op store.Op) error {
	values, weights, cases := op.Attr(caseValues), op.Attr("branch_weights"), op.NumSuccessors()-1
	err := cmp.Or(
		common.CheckCount("case values, one for each case's successor", values.Len(), cases),
		common.CheckCount("sizes in '"+caseSegments+"'", op.Attr(caseSegments).Len(), cases))
	if err == nil && values != nil {
		err = common.CheckType("each case value", values.ElemType(), op.Operand(0).Type())
	}
	if err == nil && weights != nil {
		err = common.CheckCount("branch weights", weights.Len(), op.NumSuccessors())
	}
	return err
}

// parseDestinations takes the type of the address, and the three slots of readDestination.
func parseDestinations(r *syntax.Reader, args []*syntax.Slot) {
	r.Delimited("[]", func() { readDestination(r, args[1], args[2], args[3]) })
}

func printDestinations(w *syntax.Writer, op store.Op, args []*syntax.Slot) {
	w.Byte('[')
	writeDestinations(w, args[1], args[2], func(int) {})
	if op.NumSuccessors() > 0 {
		w.Newline()
	}
	w.Byte(']')
}

func verifyIndirectBranch(op store.Op) error {
	return common.CheckCount("sizes in '"+indirectSegments+"'", op.Attr(indirectSegments).Len(), op.NumSuccessors())
}

func parseLandingPad(r *syntax.Reader, s *syntax.State) {
	readFlag(r, s, cleanup, cleanup)
	for r.AcceptByte('(') {
		r.OneOf("catch", "filter")
		clause := r.Operand()
		s.AddAs(r.ColonType(), clause)
		r.Expect(")")
	}
	s.AddResults(r.ColonType())
}

func printLandingPad(w *syntax.Writer, op store.Op) {
	writeFlag(w, op, cleanup, cleanup)
	for _, clause := range op.Operands().All() {
		if clause.Type().Is(arrayType) {
			w.Text(" (filter ")
		} else {
			w.Text(" (catch ")
		}
		w.Value(clause)
		w.ColonType(clause.Type())
		w.Byte(')')
	}
	w.ColonType(op.Result(0).Type())
}

// fitsLandingPad reports false for an op with attributes, for which the syntax has no place.
func fitsLandingPad(op store.Op) bool {
	return !slices.ContainsFunc(op.Attrs().Entries, func(e store.NamedAttr) bool { return e.Name != cleanup })
}
