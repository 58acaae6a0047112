package transform

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseSemiFunctionType reads "(t) -> results", or just "t" if there may be no results and there are none.
// A third argument says that there must be one.
func parseSemiFunctionType(r *syntax.Reader, args []*syntax.Slot) {
	if r.Peek() != '(' && len(args) == 2 {
		args[0].Types = []*store.Type{r.Type()}
		return
	}
	r.Expect("(")
	args[0].Types = []*store.Type{r.Type()}
	r.Expect(")", "->")
	args[1].Types = r.ResultTypes()
}

func printSemiFunctionType(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if len(args[1].Types) == 0 {
		w.Types(args[0].Types)
	} else {
		w.FunctionType(args[0].Types, args[1].Types)
	}
}

// parseSizeTypes reads "(t) -> u", where u is the type of every result.
func parseSizeTypes(r *syntax.Reader, args []*syntax.Slot) {
	at, t := r.Pos(), r.FunctionType()
	if len(t.Inputs) != 1 || len(t.Results) != 1 {
		r.FailAtf(at, "expected a function type with one input and one result, but found '%s'", t)
	}
	args[0].Types = t.Inputs
	for _, result := range args[1:] {
		result.Types = t.Results
	}
}

func printSizeTypes(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.FunctionType(args[0].Types, args[1].Types)
}

func fitsSizeTypes(args []*syntax.Slot) bool {
	return !slices.ContainsFunc(args[2:], func(result *syntax.Slot) bool { return !slices.Equal(result.Types, args[1].Types) })
}

// parseDims reads "all", "0, -1" or "except(0, -1)" into the list and the flags for except and all.
func parseDims(r *syntax.Reader, args []*syntax.Slot) {
	var dims []int64
	readList := func() { r.List(func() { dims = append(dims, r.Int()) }) }
	switch {
	case r.Accept("all"):
		args[2].Attr = r.Ctx.Unit
	case r.Accept("except"):
		args[1].Attr = r.Ctx.Unit
		r.Expect("(")
		readList()
		r.Expect(")")
	default:
		readList()
	}
	args[0].Attr = r.Ctx.IntArray(r.Ctx.I64, dims...)
}

func printDims(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	switch {
	case args[2].Attr != nil:
		w.Text("all")
	case args[1].Attr != nil:
		w.Text("except(")
		w.Ints(common.Ints(args[0].Attr))
		w.Byte(')')
	default:
		w.Ints(common.Ints(args[0].Attr))
	}
}

func fitsDims(args []*syntax.Slot) bool {
	if args[2].Attr != nil {
		return args[1].Attr == nil && args[0].Attr.Len() == 0
	}
	return args[0].Attr.Len() > 0
}

// parsePackedList reads "*(%all)" or a list such as [%a, 4].
func parsePackedList(r *syntax.Reader, args []*syntax.Slot) {
	if r.AcceptByte('*') {
		r.Expect("(")
		args[0].Operands, args[2].Attr = r.OneOperand(), r.Ctx.IntArray(r.Ctx.I64)
		r.Expect(")")
		return
	}
	list := common.ReadIndexList(r, "[]")
	list.RequireFixed(r)
	args[1].Operands, args[2].Attr = list.Operands, list.Static
}

func printPackedList(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Values.Len() == 0 {
		common.WriteIndexList(w, "[]", args[1].Values, args[2].Attr)
		return
	}
	w.Byte('*')
	w.ValuesIn("()", args[0].Values)
}

func fitsPackedList(args []*syntax.Slot) bool {
	if args[0].Values.Len() > 0 {
		return args[1].Values.Len()+args[2].Attr.Len() == 0
	}
	return common.CheckIndexList("sizes", args[1].Values, args[2].Attr) == nil
}

const chunkSizes = "static_chunk_sizes"

// parseSplit reads "%target after 4 {...} : t" or "%target after %size {...} : t, u".
func parseSplit(r *syntax.Reader, s *syntax.State) {
	operands, size := []syntax.Operand{r.Operand()}, int64(store.Dynamic)
	r.Expect("after")
	if r.AtOperand() {
		operands = append(operands, r.Operand())
	} else {
		size = r.Int()
	}
	r.AttrDict(s)
	s.Set(chunkSizes, r.Ctx.Int(r.Ctx.I64, size))
	r.Expect(":")
	s.Add(r.SetTypes(operands, r.Types())...)
	s.AddResults(operands[0].Type)
}

func printSplit(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	w.Text(" after ")
	if op.NumOperands() > 1 {
		w.Value(op.Operand(1))
	} else {
		w.Int(op.Attr(chunkSizes).Int)
	}
	w.Byte(' ')
	w.AttrDict(op, chunkSizes)
	w.Text(" : ")
	w.TypesOf(op.Operands())
}

func fitsSplit(op store.Op) bool {
	return (op.Attr(chunkSizes).Int == store.Dynamic) == (op.NumOperands() > 1) && op.Result(0).Type() == op.Operand(0).Type()
}
