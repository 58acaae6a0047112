package hlo

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Constant returns the hooks that give a constant the type of its value.
func Constant() syntax.Op {
	return Rule(func(_ []*store.Type, attrs *store.Attr) (*store.Type, error) {
		return cmp.Or(attrs.Get("value").Type, attrs.Context().None), nil
	}).Hooks()
}

// BareConstant is like Constant, for an op that is written as its name and its value.
func BareConstant() syntax.Op {
	hooks := Constant()
	hooks.Parse, hooks.Print = parseConstant, printConstant
	hooks.Fits = func(op store.Op) bool { return op.Attr("value").Type == op.Result(0).Type() }
	return hooks
}

func parseConstant(r *syntax.Reader, s *syntax.State) {
	// A value whose type is not the result's, as that of a quantized constant, comes as in generic syntax.
	if r.Accept("(") {
		r.Expect(")")
		if r.Accept("<") {
			s.Attrs = r.Entries(s.Attrs)
			r.Expect(">")
		}
		r.AttrDict(s)
		r.Expect(":", "(", ")", "->")
		s.AddResults(r.Type())
		return
	}
	r.AttrDict(s)
	at := r.Pos()
	value := r.Attr()
	if value.Type == nil || !value.Type.IsShaped() {
		r.FailAtf(at, "expected elements, such as dense<0> : tensor<i32>, but found %s", value)
	}
	s.Set("value", value)
	s.AddResults(value.Type)
}

func printConstant(w *syntax.Writer, op store.Op) {
	w.AttrDict(op, "value")
	w.Byte(' ')
	w.Attr(op.Attr("value"))
}
