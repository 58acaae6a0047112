package stablehlo

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	boundsName = prefix + "bounds"
	convName   = prefix + "conv"
	dotName    = prefix + "dot"
)

func attrHooks() map[string]syntax.Attr {
	hooks := map[string]syntax.Attr{
		boundsName: {
			Parse: func(r *syntax.Reader, _ *store.Type) *store.Attr {
				return r.Ctx.DialectAttr(boundsName, hlo.ReadDims(r, "<>"))
			},
			Print: func(w *syntax.Writer, a *store.Attr) { hlo.WriteDims(w, "<>", a.Elems[0]) },
		},
		prefix + "type_extensions": {Parse: parseTypeExtensions},
		convName:                   {Parse: parseConvAttr, Print: printConvAttr},
	}
	for _, fields := range []hlo.Fields{
		{Name: dotName}, {Name: prefix + "gather"}, {Name: prefix + "scatter"}, {Name: prefix + "result_accuracy"},
		{Name: prefix + "output_operand_alias", ShowsZeros: true},
	} {
		hooks[fields.Name] = fields.Hooks()
	}
	return hooks
}

// parseTypeExtensions reads the long spelling of #stablehlo.bounds.
func parseTypeExtensions(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<", "bounds", "=")
	bounds := hlo.ReadDims(r, "[]")
	r.Expect(">")
	return r.Ctx.DialectAttr(boundsName, bounds)
}
