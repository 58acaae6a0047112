package emitc

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	arrayType  = "emitc.array"
	isStandard = "is_standard_include"
)

func parseArray(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at, shape := r.Pos(), builtin.ReadDimensions(r, false, true)
	if len(shape) == 0 {
		r.Expected("at least one size")
	}
	elem := r.Type()
	if elem.Is(arrayType) || elem.Is("emitc.lvalue") {
		r.FailAtf(at, "an array cannot hold elements of type '%s'", elem)
	}
	r.Expect(">")
	params := []*store.Attr{common.IntList(r.Ctx.I64, shape...), r.Ctx.TypeAttr(elem)}
	return r.Ctx.Type(&store.Type{Kind: store.DialectType, Name: arrayType, Params: params, Shape: shape, Elem: elem})
}

func printArray(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	builtin.WriteDimensions(w, common.Ints(t.Params[0]))
	w.Byte('x')
	w.Type(t.Params[1].Value)
	w.Byte('>')
}

// initializerType returns the type of the attribute that initializes a variable of type t.
func initializerType(t *store.Type) *store.Type {
	if t.Is(arrayType) {
		return t.Context().Shaped(store.TensorType, t.Shape, t.Elem)
	}
	return t
}

// parseVariable reads "type" or "type = value".
func parseVariable(r *syntax.Reader, args []*syntax.Slot) {
	t := r.Type()
	args[0].Attr = r.Ctx.TypeAttr(t)
	if r.AcceptByte('=') {
		args[1].Attr = r.TypedAttr(initializerType(t))
	}
}

func printVariable(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Type(args[0].Attr.Value)
	if args[1].Attr != nil {
		w.Text(" = ")
		w.AttrEliding(args[1].Attr, syntax.ElideAlways)
	}
}

func fitsVariable(args []*syntax.Slot) bool {
	value := args[1].Attr
	return value == nil || value.Is("emitc.opaque") || value.Kind != store.StringAttr && value.Type == initializerType(args[0].Attr.Value)
}

// parseInclude reads "name" or <"name">.
func parseInclude(r *syntax.Reader, s *syntax.State) {
	standard := r.AcceptByte('<')
	s.Set("include", r.Ctx.String(r.Quoted()))
	if standard {
		r.Expect(">")
		s.Set(isStandard, r.Ctx.Unit)
	}
}

func printInclude(w *syntax.Writer, op store.Op) {
	before, after := " ", ""
	if op.Attr(isStandard) != nil {
		before, after = " <", ">"
	}
	w.Text(before)
	w.Quoted(op.Attr("include").Text)
	w.Text(after)
}
