package sparsetensor

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const specifierType = "sparse_tensor.storage_specifier"

// parseSpecifier keeps only what bears on the storage of an encoding: the layouts of its levels, and its slices.
func parseSpecifier(r *syntax.Reader) *store.Type {
	ctx := r.Ctx
	r.Expect("<")
	at, encoding := r.Pos(), r.StrippedAttr(encodingAttr)
	if !encoding.Is(encodingAttr) {
		r.FailAtf(at, "expected a '#%s', but found '%s'", encodingAttr, encoding)
	}
	r.Expect(">")
	var formats []*store.Attr
	for _, level := range encoding.Elems[levelTypes].Elems {
		text, _, _ := strings.Cut(level.Text, "(")
		if strings.HasSuffix(level.Text, "soa)") {
			text += "(soa)"
		}
		formats = append(formats, ctx.String(text))
	}
	params := defaultParams(ctx)
	params[levelTypes], params[dimSlices] = ctx.Array(formats...), encoding.Elems[dimSlices]
	return ctx.DialectType(specifierType, ctx.DialectAttr(encodingAttr, params...))
}

func printSpecifier(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	w.Attr(t.Params[0])
	w.Byte('>')
}
