package omp

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const mapFlags = "omp.clause_map_flags"

// mapWords returns the words of map_clauses, in the order in which they are written.
func mapWords() []string {
	return []string{
		"always", "implicit", "ompx_hold", "close", "present", "tofrom", "from", "to", "delete", "return_param", "storage", "private",
		"literal", "attach", "attach_always", "attach_none", "attach_auto", "ref_ptr", "ref_ptee", "ref_ptr_ptee", "is_device_ptr",
	}
}

// mapBits returns the flags that a word stands for. As upstream has it, a word that it does not know stands for none:
// older files say exit_release_or_enter_alloc for that.
func mapBits(ctx *store.Context, word string) int64 {
	switch word {
	case "tofrom":
		word = "to|from"
	case "delete":
		word = "del"
	case "private":
		word = "priv"
	case "del", "priv":
		return 0
	}
	bits, _ := ctx.Defs().Attr(mapFlags).Params[0].Enum.Value(word)
	return int64(bits)
}

func parseMapFlags(r *syntax.Reader, args []*syntax.Slot) {
	var flags int64
	r.List(func() { flags |= mapBits(r.Ctx, r.Keyword()) })
	args[0].Attr = r.Ctx.DialectAttr(mapFlags, r.Ctx.Int(r.Ctx.I64, flags))
}

func printMapFlags(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	var words []string
	left := args[0].Attr.Elems[0].Int
	for _, word := range mapWords() {
		if bits := mapBits(w.Ctx, word); left&bits == bits {
			words, left = append(words, word), left&^bits
		}
	}
	writeWords(w, words)
}

func parseCapture(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = readCase(r, "omp.variable_capture_kind")
}

// parseMembers reads "[0], [1, 2]": the path to each member.
func parseMembers(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = readEach(r, func() *store.Attr { return common.IntList(r.Ctx.I64, readInts(r, "[]")...) })
}

// readInts reads at least one integer between two brackets.
func readInts(r *syntax.Reader, brackets string) (values []int64) {
	r.Expect(brackets[:1])
	r.List(func() { values = append(values, r.Int()) })
	r.Expect(brackets[1:])
	return values
}

func printMembers(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Attr.Len(), func(i int) {
		w.Byte('[')
		w.Ints(common.Ints(args[0].Attr.Elems[i]))
		w.Byte(']')
	})
}

func fitsMembers(args []*syntax.Slot) bool {
	return args[0].Attr.Len() > 0 && !slices.ContainsFunc(args[0].Attr.Elems, func(path *store.Attr) bool { return path.Len() == 0 })
}

const allocatedType = "in_type"

// parseAllocMem reads "%device : t, allocated(%parameter : u), %extent {...}".
func parseAllocMem(r *syntax.Reader, s *syntax.State) {
	device := r.Operand()
	s.AddAs(r.ColonType(), device)
	r.Expect(",")
	s.Set(allocatedType, r.Ctx.TypeAttr(r.Type()))
	var params, shape []syntax.Operand
	if r.AcceptByte('(') {
		params = r.TypedOperands()
		r.Expect(")")
	}
	if r.AcceptByte(',') {
		shape = r.Operands()
	}
	s.Add(params...)
	s.AddAs(r.Ctx.Index, shape...)
	r.AttrDict(s)
	r.SetSegments(s, 1, len(params), len(shape))
	s.AddResults(r.Ctx.I64)
}

func printAllocMem(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	common.WriteTyped(w, op.Operand(0))
	w.Text(", ")
	w.Type(op.Attr(allocatedType).Value)
	if params := op.Group("typeparams"); params.Len() > 0 {
		w.Byte('(')
		w.TypedValues(params)
		w.Byte(')')
	}
	for _, extent := range op.Group("shape").All() {
		w.Text(", ")
		w.Value(extent)
	}
	w.AttrDict(op, allocatedType, ods.OperandSegmentSizes)
}

func fitsAllocMem(op store.Op) bool {
	return !slices.ContainsFunc(op.Group("shape").Types(), func(t *store.Type) bool { return t.Kind != store.IndexType })
}
