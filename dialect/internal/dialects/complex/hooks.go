// Package complex holds what the complex dialect keeps in code and not in its definitions.
package complex

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"complex.bitcast":  {Verify: verifyBitcast},
			"complex.constant": {Verify: verifyConstant, Names: common.Named("cst")},
		},
		Attrs: map[string]syntax.Attr{"complex.number": {Parse: parseNumber, Print: printNumber}},
	}
}

func verifyConstant(op store.Op) error {
	value, elem := op.Attr("value"), op.Result(0).Type().Elem
	if len(value.Elems) != 2 || value.Elems[0].Type != elem || value.Elems[1].Type != elem {
		return fmt.Errorf("expected a real and an imaginary part of type '%s', but found %s", elem, value)
	}
	return nil
}

func verifyBitcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	pair, scalar := from, to
	if to.Kind == store.ComplexType {
		pair, scalar = to, from
	}
	if from != to && (pair.Kind != store.ComplexType || scalar.Width != 2*pair.Elem.Width) {
		return common.CannotCast(from, to, "one must be complex, and the other an integer or float of the same width")
	}
	return nil
}

func parseNumber(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<", ":")
	elem := r.TypeOfKind(store.FloatType, "a float type")
	re := builtin.ReadFloat(r, elem)
	r.Expect(",")
	im := builtin.ReadFloat(r, elem)
	r.Expect(">")
	t := r.Ctx.Type(&store.Type{Kind: store.ComplexType, Elem: elem})
	return r.Ctx.Attr(&store.Attr{Kind: store.DialectAttr, Name: "complex.number", Type: t, Elems: []*store.Attr{re, im, r.Ctx.TypeAttr(t)}})
}

func printNumber(w *syntax.Writer, a *store.Attr) {
	w.Text("<:")
	w.Type(a.Type.Elem)
	w.Byte(' ')
	w.List(2, func(i int) { w.AttrEliding(a.Elems[i], syntax.ElideAlways) })
	w.Byte('>')
}
