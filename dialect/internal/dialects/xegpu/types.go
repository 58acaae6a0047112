package xegpu

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The parameters of a descriptor are its shape, its element type, and then attributes that may be absent.
const (
	tensorDesc = "xegpu.tensor_desc"
	memDesc    = "xegpu.mem_desc"
	memLayout  = "xegpu.mem_layout"
)

// readShaped reads "<8x16xf32".
func readShaped(r *syntax.Reader) (shape, elem *store.Attr) {
	r.Expect("<")
	shape = common.IntList(r.Ctx.I64, builtin.ReadDimensions(r, true, true)...)
	return shape, r.Ctx.TypeAttr(r.Type())
}

// parseTensorDesc takes the encoding and the layout in any order. A block encoding with only defaults is the same as none.
func parseTensorDesc(r *syntax.Reader) *store.Type {
	shape, elem := readShaped(r)
	var encoding, layout *store.Attr
	for r.AcceptByte(',') {
		at := r.Pos()
		switch a := r.Attr(); {
		case a.Is("xegpu.layout"), a.Is("xegpu.slice"):
			layout = a
		case a.Is("xegpu.block_tdesc_attr") && hasOnlyDefaults(a):
			encoding = nil
		case a.Is("xegpu.block_tdesc_attr"), a.Is("xegpu.scatter_tdesc_attr"):
			encoding = a
		default:
			r.FailAtf(at, "expected an encoding or a layout, but found '%s'", a)
		}
	}
	r.Expect(">")
	return r.Ctx.DialectType(tensorDesc, shape, elem, encoding, layout)
}

func hasOnlyDefaults(a *store.Attr) bool {
	for i, value := range a.Elems {
		if value != constraint.ParamDefault(a.Context(), &a.Def().Params[i]) {
			return false
		}
	}
	return true
}

func parseMemDesc(r *syntax.Reader) *store.Type {
	shape, elem := readShaped(r)
	var layout *store.Attr
	if r.AcceptByte(',') {
		at := r.Pos()
		layout = r.Attr()
		if !layout.Is(memLayout) {
			r.FailAtf(at, "expected a #%s, but found '%s'", memLayout, layout)
		}
	}
	r.Expect(">")
	return r.Ctx.DialectType(memDesc, shape, elem, layout)
}

func printDescriptor(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	if shape := common.Ints(t.Params[0]); len(shape) > 0 {
		builtin.WriteDimensions(w, shape)
		w.Byte('x')
	}
	w.Type(t.Params[1].Value)
	for _, a := range t.Params[2:] {
		if a != nil {
			w.Text(", ")
			w.Attr(a)
		}
	}
	w.Byte('>')
}

// parseMemLayout reads "<name = value, ...>" into a dictionary.
func parseMemLayout(r *syntax.Reader, _ *store.Type) *store.Attr {
	var entries []store.NamedAttr
	seen := map[string]bool{}
	r.Delimited("<>", func() {
		at := r.Pos()
		name := r.Keyword()
		if seen[name] {
			r.FailAtf(at, "the entry '%s' is given twice", name)
		}
		seen[name] = true
		r.Expect("=")
		entries = append(entries, store.NamedAttr{Name: name, Value: r.Attr()})
	})
	return r.Ctx.DialectAttr(memLayout, r.Ctx.Dict(entries))
}

func printMemLayout(w *syntax.Writer, a *store.Attr) {
	entries := a.Elems[0].Entries
	w.Byte('<')
	w.List(len(entries), func(i int) {
		w.Text(entries[i].Name, " = ")
		w.Attr(entries[i].Value)
	})
	w.Byte('>')
}
