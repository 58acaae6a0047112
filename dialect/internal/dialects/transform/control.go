package transform

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseBindings reads "%root : t", "%root, %extra : (t, u)" or nothing.
func parseBindings(r *syntax.Reader, args []*syntax.Slot) {
	operands := r.Operands()
	if len(operands) == 0 {
		return
	}
	r.Expect(":")
	inParens := r.AcceptByte('(')
	types := r.Types()
	if inParens {
		r.Expect(")")
	}
	args[0].Operands, args[1].Types, args[2].Operands, args[3].Types = operands[:1], types[:1], operands[1:], types[1:]
}

func printBindings(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[2].Values.Len() == 0 {
		w.TypedValues(args[0].Values)
		return
	}
	w.Values(args[0].Values)
	w.Text(", ")
	w.Values(args[2].Values)
	w.Text(" : (")
	w.Types(slices.Concat(args[1].Types, args[3].Types))
	w.Byte(')')
}

func fitsBindings(args []*syntax.Slot) bool {
	return args[0].Values.Len() > 0 || args[2].Values.Len() == 0
}

// parseMatches reads "@matcher -> @action, ...".
func parseMatches(r *syntax.Reader, args []*syntax.Slot) {
	var matchers, actions []*store.Attr
	r.List(func() {
		matchers = append(matchers, readSymbolRef(r))
		r.Expect("->")
		actions = append(actions, readSymbolRef(r))
	})
	args[0].Attr, args[1].Attr = r.Ctx.Array(matchers...), r.Ctx.Array(actions...)
}

func readSymbolRef(r *syntax.Reader) *store.Attr {
	if r.Peek() != '@' {
		r.Expected("a symbol")
	}
	return r.Attr()
}

func printMatches(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Indent(2)
	w.List(args[0].Attr.Len(), func(i int) {
		w.Newline()
		w.Attr(args[0].Attr.Elems[i])
		w.Text(" -> ")
		w.Attr(args[1].Attr.Elems[i])
	})
	w.Indent(-2)
}

func fitsMatches(args []*syntax.Slot) bool {
	return args[0].Attr.Len() > 0 && args[0].Attr.Len() == args[1].Attr.Len()
}

// parseSelection reads the number of a region, or a parameter that holds it.
func parseSelection(r *syntax.Reader, args []*syntax.Slot) {
	switch {
	case r.AtOperand():
		args[1].Operands = r.OneOperand()
	case r.AtNumber():
		args[0].Attr = r.Ctx.Int(r.Ctx.Index, r.Int())
	default:
		r.Expected("a value or an integer")
	}
}

func printSelection(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr != nil {
		w.Int(args[0].Attr.Int)
	}
	w.Values(args[1].Values)
}

func fitsSelection(args []*syntax.Slot) bool {
	number := args[0].Attr
	return number == nil || args[1].Values.Len() == 0 && number.Type == number.Context().Index
}
