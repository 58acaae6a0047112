package stddirective

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// symbolBindings takes an array of symbols, as many operands, and their types: [@a(%x : i32) @b(%y : f32)].
func symbolBindings() format.Directive {
	return format.Directive{
		Directive: syntax.Directive{Parse: readBindings, Print: writeBindings},
		Takes:     []string{"aot"},
		Fits: func(args []*syntax.Slot) bool {
			args, _ = split(args)
			isFlat := func(a *store.Attr) bool { return a.IsKind(store.SymbolRefAttr) && len(a.Elems) == 0 }
			return isArrayOf(args[0].Attr, isFlat) && len(args[0].Attr.Elems) == args[1].Values.Len()
		},
	}
}

func readBindings(r *syntax.Reader, args []*syntax.Slot) {
	args, _ = split(args)
	var symbols []*store.Attr
	for r.Expect("["); !r.AcceptByte(']'); r.Expect(")") {
		symbols = append(symbols, r.Ctx.SymbolRef(r.SymbolName()))
		r.Expect("(")
		args[1].Operands = append(args[1].Operands, r.Operand())
		args[2].Types = append(args[2].Types, r.ColonType())
	}
	args[0].Attr = r.Ctx.Array(symbols...)
}

func writeBindings(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	args, _ = split(args)
	w.Byte('[')
	w.Newline()
	for i, value := range args[1].Values.All() {
		w.Text("  ")
		w.SymbolName(args[0].Attr.Elems[i].Text)
		w.Byte('(')
		w.Value(value)
		w.ColonType(value.Type())
		w.Byte(')')
		w.Newline()
	}
	w.Byte(']')
}
