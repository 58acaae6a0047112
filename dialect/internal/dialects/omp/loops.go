package omp

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	handleType = "omp.cli"
	collapsed  = "collapse_num_loops"
	inclusive  = "loop_inclusive"
	tileSizes  = "tile_sizes"
)

// parseLoopNest reads "(%i) : t = (%from) to (%to) inclusive step (%step) collapse(2) tiles(4) { ... }".
func parseLoopNest(r *syntax.Reader, s *syntax.State) {
	var counters []syntax.Argument
	r.Delimited("()", func() { counters = append(counters, r.ArgumentName()) })
	t := r.ColonType()
	for i := range counters {
		counters[i].Type = t
	}
	for _, lead := range [...]string{"=", "to", "step"} {
		if lead == "step" && r.Accept("inclusive") {
			s.Set(inclusive, r.Ctx.Unit)
		}
		r.Expect(lead)
		at, values := r.Pos(), r.OperandsIn("()")
		if len(values) != len(counters) {
			r.FailAtf(at, "expected %d values, one for each induction variable, but found %d", len(counters), len(values))
		}
		s.AddAs(t, values...)
	}
	if r.Accept("collapse") {
		r.Expect("(")
		if count := r.Int(); count > 1 {
			s.Set(collapsed, r.Ctx.Int(r.Ctx.I64, count))
		}
		r.Expect(")")
	}
	if r.Accept("tiles") {
		s.Set(tileSizes, r.Ctx.IntArray(r.Ctx.I64, readInts(r, "()")...))
	}
	s.AddRegion(r.Region(counters))
	r.AttrDict(s)
}

// printLoopNest also writes the dictionary, which upstream reads and forgets to print.
func printLoopNest(w *syntax.Writer, op store.Op) {
	counters := op.Region(0).Entry().Args()
	w.Byte(' ')
	w.ValuesIn("()", counters)
	w.ColonType(counters.At(0).Type())
	for i, lead := range [...]string{" = ", " to ", " step "} {
		if lead == " step " && op.Attr(inclusive) != nil {
			w.Text(" inclusive")
		}
		w.Text(lead)
		w.ValuesIn("()", op.OperandGroup(i))
	}
	if count := op.Attr(collapsed); count != nil && count.Int > 1 {
		w.Text(" collapse(")
		w.Int(count.Int)
		w.Byte(')')
	}
	if sizes := op.Attr(tileSizes); sizes != nil {
		w.Text(" tiles(")
		w.Ints(common.Ints(sizes))
		w.Byte(')')
	}
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.AttrDict(op, inclusive, collapsed, tileSizes)
}

func fitsLoopNest(op store.Op) bool {
	entry, count, sizes := op.Region(0).Entry(), op.Attr(collapsed), op.Attr(tileSizes)
	if !entry.Exists() || entry.NumArgs() == 0 || op.NumOperands() != 3*entry.NumArgs() {
		return false
	}
	types := entry.Args().AppendTypes(op.Operands().Types())
	return len(slices.Compact(types)) == 1 && (count == nil || count.Int > 0) && (sizes == nil || sizes.Len() > 0)
}

// parseCanonicalLoop reads "(%handle) %i : t in range(%count) { ... }", where the handle is optional.
func parseCanonicalLoop(r *syntax.Reader, s *syntax.State) {
	var handle []syntax.Operand
	if r.AcceptByte('(') {
		handle = r.OneOperand()
		r.Expect(")")
	}
	counter := r.Argument(false)
	r.Expect("in", "range", "(")
	s.AddAs(counter.Type, r.Operand())
	s.AddAs(r.Ctx.DialectType(handleType), handle...)
	r.Expect(")")
	s.AddRegion(r.Region([]syntax.Argument{counter}))
	r.AttrDict(s)
}

func printCanonicalLoop(w *syntax.Writer, op store.Op) {
	if op.NumOperands() > 1 {
		w.ValuesIn("()", op.Operands().From(1))
	}
	w.Byte(' ')
	common.WriteTyped(w, op.Region(0).Entry().Arg(0))
	w.Text(" in range(")
	w.Value(op.Operand(0))
	w.Text(") ")
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.AttrDict(op)
}

func fitsCanonicalLoop(op store.Op) bool {
	entry := op.Region(0).Entry()
	return entry.Exists() && entry.NumArgs() == 1 && entry.Arg(0).Type() == op.Operand(0).Type()
}

// parseUnroll reads "(%handle)", which "-> ()" may follow to say that no loop results.
func parseUnroll(r *syntax.Reader, s *syntax.State) {
	r.Expect("(")
	s.AddAs(r.Ctx.DialectType(handleType), r.Operand())
	r.Expect(")")
	if r.Accept("->") {
		r.Expect("(", ")")
	}
	r.AttrDict(s)
}

func printUnroll(w *syntax.Writer, op store.Op) {
	w.ValuesIn("()", op.Operands())
	w.AttrDict(op)
}

// parseHandles reads "(%generated) <- (%transformed)", where the first list is optional.
func parseHandles(r *syntax.Reader, args []*syntax.Slot) {
	if r.Peek() == '(' {
		args[0].Operands = r.OperandsIn("()")
	}
	if !r.AcceptByte('<') || !r.AcceptByte('-') {
		r.Expected("'<-'")
	}
	args[1].Operands = r.OperandsIn("()")
}

func printHandles(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Values.Len() > 0 {
		w.ValuesIn("()", args[0].Values)
	}
	w.Text(" <- ")
	w.ValuesIn("()", args[1].Values)
}

func fitsHandles(args []*syntax.Slot) bool { return args[1].Values.Len() > 0 }
