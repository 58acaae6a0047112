package sdy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseMesh reads `<["x"=2, "y"=4], device_ids=[...]>`, of which the devices are optional.
func parseMesh(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<")
	axes := readList(r, "[]", prefix+"mesh_axis")
	var devices []int64
	if r.Accept(",") {
		r.Expect("device_ids", "=")
		r.Delimited("[]", func() { devices = append(devices, r.Int()) })
	}
	r.Expect(">")
	// Devices in their natural order go without saying.
	if count, err := deviceCount(axes); err == nil && axes.Len() > 0 && count == int64(len(devices)) && common.IsPermutation(devices) && slices.IsSorted(devices) {
		devices = nil
	}
	return r.Ctx.DialectAttr(meshName, axes, common.IntList(r.Ctx.I64, devices...))
}

func printMesh(w *syntax.Writer, mesh *store.Attr) {
	w.Byte('<')
	writeList(w, "[]", mesh.Param("axes"))
	if devices := mesh.Param("device_ids"); devices.Len() > 0 {
		w.Text(", device_ids=[")
		w.Ints(devices.IntValues())
		w.Byte(']')
	}
	w.Byte('>')
}

// parseDim reads `{"x", "y", ?}p1`. The question mark leaves the dimension open to more axes, and the end is a priority.
func parseDim(r *syntax.Reader, _ *store.Type) *store.Attr {
	var axes []*store.Attr
	isClosed := true
	r.Delimited("{}", func() {
		switch {
		case !isClosed:
			r.Failf("expected nothing after the '?' of a dimension")
		case r.Accept("?"):
			isClosed = false
		default:
			axes = append(axes, hlo.ReadAttrOf(r, axisName))
		}
	})
	var priority *store.Attr
	if word := r.PeekKeyword(); word != "" {
		digits, hasLetter := strings.CutPrefix(word, "p")
		number, ok := plainNumber(digits)
		if !hasLetter || !ok {
			r.Expected("a priority such as p1")
		}
		r.Keyword()
		priority = r.Ctx.Int(r.Ctx.I64, number)
	}
	return r.Ctx.DialectAttr(dimName, r.Ctx.Array(axes...), r.Ctx.Bool(isClosed), priority)
}

// plainNumber reads digits with no leading zero.
func plainNumber(digits string) (int64, bool) {
	number, err := strconv.ParseUint(digits, 10, 62)
	return int64(number), err == nil && strconv.FormatUint(number, 10) == digits
}

func printDim(w *syntax.Writer, dim *store.Attr) {
	axes := dim.Param("axes").Elems
	count := len(axes)
	if dim.Param("is_closed") == w.Ctx.False {
		count++
	}
	w.Byte('{')
	w.List(count, func(i int) {
		if i < len(axes) {
			w.StrippedAttr(axes[i])
		} else {
			w.Byte('?')
		}
	})
	w.Byte('}')
	if priority := dim.Param("priority"); priority != nil {
		w.Byte('p')
		w.Int(priority.Int)
	}
}

// reductions returns the cases of sdy.ReductionOp. The first goes without saying.
func reductions() []string { return []string{"sum", "max", "min"} }

// parseSharding reads `<@mesh, [{"x"}, {}], replicated={"y"}, unreduced=max{"z"}>`. The last two parts are optional,
// and come in any order.
func parseSharding(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<")
	var mesh *store.Attr
	if r.Accept("mesh") {
		mesh = parseMesh(r, nil)
	} else {
		mesh = r.Ctx.SymbolRef(r.SymbolName())
	}
	r.Expect(",")
	dims := readList(r, "[]", dimName)
	replicated, unreduced, reduction := r.Ctx.Array(), r.Ctx.Array(), 0
	for r.Accept(",") {
		switch {
		case replicated.Len() == 0 && r.Accept("replicated"):
			r.Expect("=")
			replicated = readSomeAxes(r)
		case unreduced.Len() == 0 && r.Accept("unreduced"):
			if r.Accept("=") {
				reduction = max(r.AcceptOneOf(reductions()...), 0)
			}
			unreduced = readSomeAxes(r)
		default:
			r.Expected("'replicated' or 'unreduced', at most once each")
		}
	}
	r.Expect(">")
	return r.Ctx.DialectAttr(shardingName, mesh, dims, replicated, unreduced, r.Ctx.Int(r.Ctx.I64, int64(reduction)))
}

func readSomeAxes(r *syntax.Reader) *store.Attr {
	at, axes := r.Pos(), readList(r, "{}", axisName)
	if axes.Len() == 0 {
		r.FailAtf(at, "expected at least one axis, but found none")
	}
	return axes
}

func printSharding(w *syntax.Writer, sharding *store.Attr) {
	w.Byte('<')
	if mesh := sharding.Param("mesh_or_ref"); mesh.Is(meshName) {
		w.Text("mesh")
		printMesh(w, mesh)
	} else {
		w.Attr(mesh)
	}
	w.Text(", ")
	writeList(w, "[]", sharding.Param("dim_shardings"))
	if axes := sharding.Param("replicated_axes"); axes.Len() > 0 {
		w.Text(", replicated=")
		writeList(w, "{}", axes)
	}
	if axes := sharding.Param("unreduced_axes"); axes.Len() > 0 {
		w.Text(", unreduced=")
		if reduction := sharding.Param("reduction_op").Int; reduction > 0 {
			w.Text(reductions()[reduction])
		}
		writeList(w, "{}", axes)
	}
	w.Byte('>')
}
