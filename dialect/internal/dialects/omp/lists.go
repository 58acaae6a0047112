package omp

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The directives here take operands, their types, and then an attribute or another operand for each.

func hasAttrForEach(args []*syntax.Slot) bool {
	return args[0].Values.Len() > 0 && args[2].Attr.Len() == args[0].Values.Len()
}

func hasValueForEach(args []*syntax.Slot) bool { return args[2].Values.Len() == args[0].Values.Len() }

// readEach reads a list of items, and returns an array of the attributes that they hold.
func readEach(r *syntax.Reader, item func() *store.Attr) *store.Attr {
	var attrs []*store.Attr
	r.List(func() { attrs = append(attrs, item()) })
	return r.Ctx.Array(attrs...)
}

// parseAligned reads "%a : t -> 32 : i64, ...".
func parseAligned(r *syntax.Reader, args []*syntax.Slot) {
	args[2].Attr = readEach(r, func() *store.Attr {
		common.ReadTypedInto(r, args)
		r.Expect("->")
		return r.Attr()
	})
}

func printAligned(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Values.Len(), func(i int) {
		common.WriteTyped(w, args[0].Values.At(i))
		w.Text(" -> ")
		w.Attr(args[2].Attr.Elems[i])
	})
}

// parseCopyprivate reads "%a -> @copy : t, ...".
func parseCopyprivate(r *syntax.Reader, args []*syntax.Slot) {
	args[2].Attr = readEach(r, func() *store.Attr {
		args[0].Operands = append(args[0].Operands, r.Operand())
		r.Expect("->")
		function := r.Attr()
		args[1].Types = append(args[1].Types, r.ColonType())
		return function
	})
}

func printCopyprivate(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Values.Len(), func(i int) {
		w.Value(args[0].Values.At(i))
		w.Text(" -> ")
		w.Attr(args[2].Attr.Elems[i])
		w.ColonType(args[1].Types[i])
	})
}

// parseDepend reads "taskdependin -> %a : t, ...".
func parseDepend(r *syntax.Reader, args []*syntax.Slot) {
	args[2].Attr = readEach(r, func() *store.Attr {
		kind := readCase(r, "omp.clause_task_depend")
		r.Expect("->")
		common.ReadTypedInto(r, args)
		return kind
	})
}

func printDepend(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Values.Len(), func(i int) {
		w.Text(common.EnumText(args[2].Attr.Elems[i]), " -> ")
		common.WriteTyped(w, args[0].Values.At(i))
	})
}

// parseAllocate reads "%allocator : t -> %a : u, ...".
func parseAllocate(r *syntax.Reader, args []*syntax.Slot) {
	r.List(func() {
		common.ReadTypedInto(r, args[2:])
		r.Expect("->")
		common.ReadTypedInto(r, args)
	})
}

func printAllocate(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Values.Len(), func(i int) {
		common.WriteTyped(w, args[2].Values.At(i))
		w.Text(" -> ")
		common.WriteTyped(w, args[0].Values.At(i))
	})
}

// parseLinear reads "%a = %step : t, ...", where t is the type of %a.
func parseLinear(r *syntax.Reader, args []*syntax.Slot) {
	r.List(func() {
		args[0].Operands = append(args[0].Operands, r.Operand())
		r.Expect("=")
		args[2].Operands = append(args[2].Operands, r.Operand())
		args[1].Types = append(args[1].Types, r.ColonType())
	})
}

func printLinear(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Values.Len(), func(i int) {
		w.Value(args[0].Values.At(i))
		w.Text(" = ")
		w.Value(args[2].Values.At(i))
		w.ColonType(args[1].Types[i])
	})
}
