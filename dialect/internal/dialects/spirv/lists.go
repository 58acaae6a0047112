package spirv

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func readSymbol(r *syntax.Reader) *store.Attr { return r.Ctx.SymbolRef(r.SymbolName()) }

// parseSymbol reads the name of a symbol whose definition declares it as a plain string.
func parseSymbol(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = r.Ctx.String(r.SymbolName()) }

func printSymbol(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.SymbolName(args[0].Attr.Text) }

func parseSymbols(r *syntax.Reader, args []*syntax.Slot) {
	var symbols []*store.Attr
	if r.Peek() != ')' {
		r.List(func() { symbols = append(symbols, r.Attr()) })
	}
	args[0].Attr = r.Ctx.Array(symbols...)
}

func printSymbols(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.List(args[0].Attr.Len(), func(i int) { w.Attr(args[0].Attr.Elems[i]) })
}

// readMore reads an array whose every item has a comma ahead of it.
func readMore(r *syntax.Reader, item func() *store.Attr) *store.Attr {
	var items []*store.Attr
	for r.AcceptByte(',') {
		items = append(items, item())
	}
	return r.Ctx.Array(items...)
}

func parseMoreSymbols(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = readMore(r, r.Attr) }

func parseMoreIntegers(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = readMore(r, func() *store.Attr { return builtin.ReadInteger(r, r.Ctx.I32) })
}

func printMore(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	for _, item := range args[0].Attr.Elems {
		w.Text(", ")
		w.AttrEliding(item, syntax.ElideAlways)
	}
}
