package spirv

import (
	"fmt"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const specID = "spec_id"

// isSpeltWithType reports whether the value of a constant cannot give the result its type.
func isSpeltWithType(value *store.Attr) bool {
	return value.Type == nil || value.Type.Kind == store.NoneType || value.Type.Kind == store.TensorType
}

func parseConstant(r *syntax.Reader, s *syntax.State) {
	value := r.Attr()
	s.Set("value", value)
	if isSpeltWithType(value) || r.Peek() == ':' {
		s.AddResults(r.ColonType())
	} else {
		s.AddResults(value.Type)
	}
}

func printConstant(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Attr(op.Attr("value"))
	if t := op.Result(0).Type(); t.Is(arrayType) {
		w.ColonType(t)
	}
}

func fitsConstant(op store.Op) bool {
	value, t := op.Attr("value"), op.Result(0).Type()
	return common.HasOnlyInherent(op) && (t.Is(arrayType) || !isSpeltWithType(value) && value.Type == t)
}

func nameConstant(op store.Op, name func(store.Value, string)) {
	value, t, text := op.Attr("value"), op.Result(0).Type(), "cst"
	if value.IsKind(store.IntegerAttr) && t.Kind == store.IntegerType {
		if t.Width == 1 {
			name(op.Result(0), strconv.FormatBool(value.Int != 0))
			return
		}
		text += value.BigValue().String()
	}
	switch {
	case t.Kind == store.IntegerType || t.Kind == store.FloatType:
		text += "_" + t.String()
	case t.Kind == store.VectorType && len(t.Shape) > 0:
		text += fmt.Sprintf("_vec_%dx%s", t.Shape[0], t.Elem)
	}
	name(op.Result(0), text)
}

func parseSpecConstant(r *syntax.Reader, s *syntax.State) {
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	if r.Accept(specID) {
		r.Expect("(")
		if !r.AtNumber() {
			r.Expected("an integer")
		}
		s.Set(specID, r.Attr())
		r.Expect(")")
	}
	r.Expect("=")
	s.Set("default_value", r.Attr())
}

func printSpecConstant(w *syntax.Writer, op store.Op) {
	writeName(w, op)
	if id := op.Attr(specID); id != nil {
		w.Text(" spec_id(")
		w.AttrEliding(id, syntax.ElideDefault)
		w.Byte(')')
	}
	w.Text(" = ")
	w.Attr(op.Attr("default_value"))
}

func fitsSpecConstant(op store.Op) bool {
	const required = 2
	if id := op.Attr(specID); id.IsKind(store.IntegerAttr) && id.Type != op.Context().I1 {
		return len(op.Attrs().Entries) == required+1
	}
	return len(op.Attrs().Entries) == required
}

// parseWrapper reads spirv.SpecConstantOperation, whose body yields the result of one op.
func parseWrapper(r *syntax.Reader, s *syntax.State) {
	r.Expect("wraps")
	body, at := r.Editor.NewRegion(), r.Pos()
	block := common.EnsureBlock(r, body)
	wrapped := r.NestedOp(block)
	if wrapped.NumResults() != 1 {
		r.FailAtf(at, "expected an op with one result, but found one with %d", wrapped.NumResults())
	}
	common.AppendImplicit(r, s, block, store.OpState{Name: r.Ctx.OpName("spirv.mlir.yield"), Operands: []store.Value{wrapped.Result(0)}})
	s.AddRegion(body)
	s.AddResults(wrapped.Result(0).Type())
	r.AttrDict(s)
}

// printWrapper writes the wrapped op in generic syntax, the only one that upstream reads there.
func printWrapper(w *syntax.Writer, op store.Op) {
	wrapped := op.Region(0).Entry().First()
	w.Text(" wraps ")
	w.Quoted(wrapped.Name().Text)
	w.ValuesIn("()", wrapped.Operands())
	var inherent, others []store.NamedAttr
	for _, entry := range wrapped.Attrs().Entries {
		if wrapped.Def().IsInherent(entry.Name) {
			inherent = append(inherent, entry)
		} else {
			others = append(others, entry)
		}
	}
	w.OptionalEntries(" <", inherent)
	if len(inherent) > 0 {
		w.Byte('>')
	}
	w.OptionalEntries(" ", others)
	w.Text(" : ")
	w.FunctionalType(wrapped.Operands(), wrapped.Results())
}

func fitsWrapper(op store.Op) bool {
	wrapped, yield := op.Region(0).Entry().First(), op.Region(0).Entry().Last()
	return common.HasPlainRegion(op) && wrapped.Exists() && wrapped.Next() == yield &&
		wrapped.Def() != nil && wrapped.Props() == nil && wrapped.NumRegions()+wrapped.NumSuccessors() == 0 &&
		wrapped.NumResults() == 1 && wrapped.Result(0).Type() == op.Result(0).Type() &&
		yield.NumOperands() == 1 && yield.Operand(0) == wrapped.Result(0) && len(yield.Attrs().Entries) == 0
}
