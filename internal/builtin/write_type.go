package builtin

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// WriteType writes a builtin type.
func WriteType(w *syntax.Writer, t *store.Type) {
	switch t.Kind {
	case store.IntegerType:
		w.Text([...]string{store.Signless: "i", store.Signed: "si", store.Unsigned: "ui"}[t.Sign])
		w.Uint(uint64(t.Width))
	case store.FloatType:
		w.Text(t.Name)
	case store.IndexType:
		w.Text("index")
	case store.NoneType:
		w.Text("none")
	case store.FunctionType:
		w.FunctionType(t.Inputs, t.Results)
	case store.TupleType:
		w.Text("tuple<")
		w.Types(t.Inputs)
		w.Byte('>')
	case store.ComplexType, store.VectorType, store.TensorType, store.MemRefType:
		writeContainer(w, t)
	default:
		w.Text("<<unknown type>>")
	}
}

func keywordOf(container store.TypeKind) string {
	return [...]string{
		store.ComplexType: "complex", store.VectorType: "vector", store.TensorType: "tensor", store.MemRefType: "memref",
	}[container]
}

func writeContainer(w *syntax.Writer, t *store.Type) {
	w.Text(keywordOf(t.Kind), "<")
	if t.Unranked {
		w.Text("*x")
	}
	for i, size := range t.Shape {
		if t.Scalable != nil && t.Scalable[i] {
			w.Byte('[')
			w.Int(size)
			w.Byte(']')
		} else {
			writeSize(w, size)
		}
		w.Byte('x')
	}
	w.Type(t.Elem)
	if t.Encoding != nil {
		w.Text(", ")
		w.Attr(t.Encoding)
	}
	for _, a := range [...]*store.Attr{t.Layout, t.MemorySpace} {
		if a != nil {
			w.Text(", ")
			w.AttrEliding(a, syntax.ElideDefault)
		}
	}
	w.Byte('>')
}
