package builtin

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// WriteAttr writes a builtin attribute.
func WriteAttr(w *syntax.Writer, a *store.Attr, elision syntax.Elision) {
	t := a.Type
	switch a.Kind {
	case store.UnitAttr:
		w.Text("unit")
	case store.IntegerAttr:
		if t == t.Context().I1 {
			w.Text(strconv.FormatBool(a.Int != 0))
			return
		}
		writeInteger(w, a)
		if elision == syntax.ElideDefault && t == t.Context().I64 {
			return
		}
	case store.FloatAttr:
		var isHex bool
		w.Buf, isHex = formatOf(t).Append(w.Buf, floatBits(a))
		if elision == syntax.ElideDefault && t == t.Context().F64 && !isHex {
			return
		}
	case store.StringAttr:
		w.Quoted(a.Text)
	case store.TypeAttr:
		w.Type(a.Value)
	case store.ArrayAttr:
		w.Byte('[')
		w.List(len(a.Elems), func(i int) { w.AttrEliding(a.Elems[i], syntax.ElideDefault) })
		w.Byte(']')
	case store.DictAttr:
		w.Entries(a.Entries)
	case store.SymbolRefAttr:
		w.SymbolName(a.Text)
		for _, nested := range a.Elems {
			w.Text("::")
			w.SymbolName(nested.Text)
		}
	default:
		writeKeywordAttr(w, a)
	}
	if t != nil && t.Kind != store.NoneType && elision != syntax.ElideAlways {
		w.ColonType(t)
	}
}

func writeKeywordAttr(w *syntax.Writer, a *store.Attr) {
	switch a.Kind {
	case store.AffineMapAttr:
		w.Text("affine_map<")
		affine.Printer{Buf: &w.Buf}.Map(a.Map)
	case store.IntegerSetAttr:
		w.Text("affine_set<")
		affine.Printer{Buf: &w.Buf}.Map(a.Map)
	case store.StridedLayoutAttr:
		w.Text("strided<[")
		w.List(len(a.Ints), func(i int) { writeSize(w, a.Ints[i]) })
		w.Byte(']')
		if a.Int != 0 {
			w.Text(", offset: ")
			writeSize(w, a.Int)
		}
	case store.DenseArrayAttr:
		w.Text("array<")
		w.Type(a.Value)
		if a.Len() > 0 {
			w.Text(": ")
			WriteArrayElements(w, a)
		}
	case store.DenseAttr, store.DenseStringsAttr:
		w.Text("dense<")
		writeElements(w, a, true)
	case store.SparseAttr:
		w.Text("sparse<")
		writeSparse(w, a.Elems[0], a.Elems[1])
	case store.DenseResourceAttr:
		w.Text("dense_resource<")
		w.KeywordOrQuoted(a.Text)
		w.UseResource("builtin", a.Text)
	case store.DistinctAttr:
		w.Text("distinct[")
		w.Int(int64(w.DistinctNumber(a)))
		w.Text("]<")
		if referenced := a.Elems[0]; referenced.Kind != store.UnitAttr {
			w.Attr(referenced)
		}
	default:
		w.Text("loc(")
		WriteLoc(w, a)
		w.Byte(')')
		return
	}
	w.Byte('>')
}

func writeInteger(w *syntax.Writer, a *store.Attr) {
	if a.Big != nil {
		w.Buf = a.Big.Append(w.Buf, 10)
	} else {
		w.Int(a.Int)
	}
}
