package tosa

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// dynamicSize is how var_shape holds a size that is written "?".
const dynamicSize = -1

// parseVariableType takes the shape, the element type and the initial value.
func parseVariableType(r *syntax.Reader, args []*syntax.Slot) {
	var t *store.Type
	at := r.Pos()
	if r.OneOf(":", "=") == 0 {
		t = r.Type()
	} else {
		args[2].Attr = r.Attr()
		t = args[2].Attr.Type
	}
	if t == nil || !t.HasRank() {
		r.FailAtf(at, "expected the variable to have a ranked type")
	}
	sizes := replaced(slices.Clone(t.Shape), store.Dynamic, dynamicSize)
	args[0].Attr = r.Ctx.DenseInts(r.Ctx.Shaped(store.TensorType, []int64{int64(len(sizes))}, r.Ctx.Index), sizes)
	args[1].Attr = r.Ctx.TypeAttr(t.Elem)
}

func printVariableType(w *syntax.Writer, op store.Op, args []*syntax.Slot) {
	if initial := args[2].Attr; initial != nil {
		w.Text("= ")
		w.Attr(initial)
		return
	}
	w.Text(": ")
	w.Type(w.Ctx.Type(variableType(op)))
}

// variableType returns a type that is not interned, and may not be valid.
func variableType(op store.Op) *store.Type {
	shape := replaced(op.Attr("var_shape").IntValues(), dynamicSize, store.Dynamic)
	return &store.Type{Kind: store.TensorType, Shape: shape, Elem: op.Attr("type").Value}
}

func fitsVariable(op store.Op) bool {
	const highestRank = 1 << 10 // a splat may claim any number of sizes
	if sizes := op.Attr("var_shape"); sizes.Kind != store.DenseAttr || len(sizes.Type.Shape) != 1 || sizes.Len() > highestRank {
		return false
	}
	t := variableType(op)
	if initial := op.Attr("initial_value"); initial != nil {
		return initial.Type != nil && initial.Type.HasRank() && initial.Type.Elem == t.Elem && slices.Equal(initial.Type.Shape, t.Shape)
	}
	return builtin.CheckType(t) == nil
}

func replaced(sizes []int64, from, to int64) []int64 {
	for i, size := range sizes {
		if size == from {
			sizes[i] = to
		}
	}
	return sizes
}
