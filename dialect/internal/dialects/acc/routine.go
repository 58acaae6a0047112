package acc

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseBindings reads `@name [device type], "name", ...`. It takes the symbols, the strings and the device types of each.
func parseBindings(r *syntax.Reader, args []*syntax.Slot) {
	var lists [4][]*store.Attr
	r.List(func() {
		at, name := r.Pos(), r.Attr()
		kind := slices.Index([]store.AttrKind{store.SymbolRefAttr, store.StringAttr}, name.Kind)
		if kind < 0 {
			r.FailAtf(at, "expected a symbol or a string, but found '%s'", name)
		}
		lists[kind], lists[2+kind] = append(lists[kind], name), append(lists[2+kind], readDevice(r))
	})
	for i, list := range lists {
		args[i].Attr = r.Ctx.Array(list...)
	}
}

func printBindings(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	symbols := args[0].Attr.Len()
	w.List(symbols+args[1].Attr.Len(), func(i int) {
		kind := 0
		if i >= symbols {
			kind, i = 1, i-symbols
		}
		w.Attr(args[kind].Attr.Elems[i])
		writeDevice(w, args[2+kind].Attr.Elems[i])
	})
}

func fitsBindings(args []*syntax.Slot) bool {
	symbols, texts := args[0].Attr.Len(), args[1].Attr.Len()
	return symbols+texts > 0 && args[2].Attr.Len() == symbols && args[3].Attr.Len() == texts
}

// parseLevel reads the "([device types])" that may follow a level of parallelism such as worker.
func parseLevel(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr, _ = readAfterKeyword(r, func() { r.Expected("one list of device types") })
}

func printLevel(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeAfterKeyword(w, args[0].Attr, 0, nil)
}

func fitsLevel(args []*syntax.Slot) bool { return args[0].Attr.Len() > 0 }

// parseGangLevel is like parseLevel, and also reads items such as "dim: 1 : i64 [device type]".
func parseGangLevel(r *syntax.Reader, args []*syntax.Slot) {
	var dims, devices []*store.Attr
	args[0].Attr, _ = readAfterKeyword(r, func() {
		r.Expect("dim", ":")
		dims = append(dims, r.Attr())
		devices = append(devices, readDevice(r))
	})
	if len(dims) > 0 {
		args[0].Attr = cmp.Or(args[0].Attr, r.Ctx.Array())
		args[1].Attr, args[2].Attr = r.Ctx.Array(dims...), r.Ctx.Array(devices...)
	}
}

func printGangLevel(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeAfterKeyword(w, args[0].Attr, args[1].Attr.Len(), func(i int) {
		w.Text("dim: ")
		w.Attr(args[1].Attr.Elems[i])
		writeDevice(w, args[2].Attr.Elems[i])
	})
}

func fitsGangLevel(args []*syntax.Slot) bool {
	dims := args[1].Attr.Len()
	return dims == args[2].Attr.Len() && (dims > 0 || isAnyDevice(args[0].Attr))
}
