package common

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// EnumAttr returns the dialect attribute of that name, such as "vector.kind", around the case spelled text, or nil if there is none.
func EnumAttr(ctx *store.Context, name, text string) *store.Attr {
	value, ok := ctx.Defs().Attr(name).Params[0].Enum.Value(text)
	if !ok {
		return nil
	}
	return ctx.DialectAttr(name, ctx.Int(ctx.I64, int64(value)))
}

// EnumText returns the case that a dialect attribute around an enum holds, or "" for any other attribute and for nil.
func EnumText(a *store.Attr) string {
	if !a.IsKind(store.DialectAttr) || len(a.Elems) != 1 {
		return ""
	}
	def := a.Def()
	if def == nil || def.Params[0].Enum == nil {
		return ""
	}
	text, _ := def.Params[0].Enum.Text(uint64(a.Elems[0].Int))
	return text
}

// CaseOf returns the case that the op's inherent enum attribute holds, as an integer or in a dialect attribute, or "".
func CaseOf(op store.Op, name string) string {
	a := op.Attr(name)
	if !a.IsKind(store.IntegerAttr) {
		return EnumText(a)
	}
	text, _ := op.Def().Attr(name).Enum.Text(uint64(a.Int))
	return text
}
