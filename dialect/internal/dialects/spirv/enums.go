package spirv

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An enum attribute, such as "spirv.storage_class", holds its value as its only parameter.

func enumOf(ctx *store.Context, attrName string) *ods.Enum {
	return ctx.Defs().Attr(attrName).Params[0].Enum
}

// readCase reads a case, bare or in quotes, and returns it as a parameter.
func readCase(r *syntax.Reader, attrName string) *store.Attr {
	return r.Ctx.Int(r.Ctx.I64, int64(format.ReadEnum(r, enumOf(r.Ctx, attrName))))
}

func caseText(attrName string, value *store.Attr) string {
	text, _ := enumOf(value.Context(), attrName).Text(uint64(value.Int))
	return text
}

func readEnumAttr(r *syntax.Reader, attrName string) *store.Attr {
	return r.Ctx.DialectAttr(attrName, readCase(r, attrName))
}

func quotedCase(attrName string) syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = readEnumAttr(r, attrName) },
		Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Quoted(common.EnumText(args[0].Attr)) },
	}
}

func parseImageOperands(r *syntax.Reader, args []*syntax.Slot) {
	if r.AcceptByte('[') {
		args[0].Attr = readEnumAttr(r, "spirv.image_operands")
		r.Expect("]")
	}
}

func printImageOperands(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr != nil {
		w.Text(`["`, common.EnumText(args[0].Attr), `"]`)
	}
}
