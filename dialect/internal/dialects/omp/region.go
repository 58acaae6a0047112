package omp

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A binding is a clause that gives the op's region an argument for each of its operands:
//
//	reduction(mod: task, byref @add %a -> %x, @add %b -> %y : t, u)
//
// It holds the slots of its parts, and nil for those that it lacks.
type binding struct {
	keyword                                                        string
	modifier, operands, types, byRef, symbols, barrier, mapIndices *syntax.Slot
}

// A binder makes a binding of the first few slots, and returns the rest.
type binder func([]*syntax.Slot) (binding, []*syntax.Slot)

func plain(keyword string) binder {
	return func(s []*syntax.Slot) (binding, []*syntax.Slot) {
		return binding{keyword: keyword, operands: s[0], types: s[1]}, s[2:]
	}
}

func reducing(keyword string) binder {
	return func(s []*syntax.Slot) (binding, []*syntax.Slot) {
		return binding{keyword: keyword, operands: s[0], types: s[1], byRef: s[2], symbols: s[3]}, s[4:]
	}
}

func reduction(s []*syntax.Slot) (binding, []*syntax.Slot) {
	b, rest := reducing("reduction")(s[1:])
	b.modifier = s[0]
	return b, rest
}

func private(s []*syntax.Slot) (binding, []*syntax.Slot) {
	return binding{keyword: "private", operands: s[0], types: s[1], symbols: s[2], barrier: s[3]}, s[4:]
}

func mappedPrivate(s []*syntax.Slot) (binding, []*syntax.Slot) {
	b, rest := private(s)
	b.mapIndices = rest[0]
	return b, rest[1:]
}

// unmapped is the map index of a private variable that has none.
const unmapped = -1

// attrOf returns the attribute of a part that a binding may lack.
func attrOf(slot *syntax.Slot) *store.Attr {
	if slot == nil {
		return nil
	}
	return slot.Attr
}

// binders are the clauses of one op, in the order of their text, their slots and the region's arguments.
type binders []binder

// regionAfter returns the directive for the clauses and the region behind them. Its first argument is the region.
func regionAfter(all ...binder) syntax.Directive {
	return syntax.Directive{Parse: binders(all).parse, Print: binders(all).print, Fits: binders(all).fits}
}

func (all binders) bind(args []*syntax.Slot) []binding {
	bindings, rest := make([]binding, len(all)), args[1:]
	for i, bind := range all {
		bindings[i], rest = bind(rest)
	}
	return bindings
}

func (all binders) parse(r *syntax.Reader, args []*syntax.Slot) {
	var entryArgs []syntax.Argument
	for _, b := range all.bind(args) {
		if r.Accept(b.keyword) {
			entryArgs = append(entryArgs, b.read(r)...)
		}
	}
	args[0].Regions = []store.Region{r.Region(entryArgs)}
}

func (all binders) print(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	region, first := args[0].Regions[0], 0
	for _, b := range all.bind(args) {
		if count := b.operands.Values.Len(); count > 0 {
			b.write(w, region.Entry().Args().From(first))
			first += count
		}
	}
	w.Region(region, syntax.HideEntryArgs)
}

func (all binders) fits(args []*syntax.Slot) bool {
	var types []*store.Type
	for _, b := range all.bind(args) {
		if !b.fits() {
			return false
		}
		types = append(types, b.types.Types...)
	}
	entry := args[0].Regions[0].Entry()
	if !entry.Exists() {
		return len(types) == 0
	}
	return entry.First().Exists() && slices.Equal(entry.Args().Types(), types)
}

func (b binding) read(r *syntax.Reader) (entryArgs []syntax.Argument) {
	r.Expect("(")
	if b.modifier != nil && r.Accept("mod") {
		r.Expect(":")
		b.modifier.Attr = readCase(r, "omp.reduction_modifier")
		r.Expect(",")
	}
	var symbols []*store.Attr
	var byRef, mapIndices []int64
	r.List(func() {
		byRef = append(byRef, 0)
		if b.byRef != nil && r.Accept("byref") {
			byRef[len(byRef)-1] = 1
		}
		if b.symbols != nil {
			symbols = append(symbols, r.Attr())
		}
		b.operands.Operands = append(b.operands.Operands, r.Operand())
		r.Expect("->")
		entryArgs = append(entryArgs, r.ArgumentName())
		mapIndices = append(mapIndices, unmapped)
		if b.mapIndices != nil && r.AcceptByte('[') {
			r.Expect("map_idx", "=")
			mapIndices[len(mapIndices)-1] = r.Int()
			r.Expect("]")
		}
	})
	r.Expect(":")
	b.types.Types = r.Types()
	for i, operand := range r.SetTypes(b.operands.Operands, b.types.Types) {
		entryArgs[i].Type = operand.Type
	}
	r.Expect(")")
	if b.barrier != nil && r.Accept("private_barrier") {
		b.barrier.Attr = r.Ctx.Unit
	}
	if b.symbols != nil {
		b.symbols.Attr = r.Ctx.Array(symbols...)
	}
	if b.byRef != nil {
		b.byRef.Attr = r.Ctx.IntArray(r.Ctx.I1, byRef...)
	}
	if b.mapIndices != nil {
		b.mapIndices.Attr = r.Ctx.IntArray(r.Ctx.I64, mapIndices...)
	}
	return entryArgs
}

func (b binding) write(w *syntax.Writer, entryArgs store.Range) {
	w.Text(b.keyword, "(")
	if modifier := attrOf(b.modifier); modifier != nil {
		w.Text("mod: ", common.EnumText(modifier), ", ")
	}
	w.List(b.operands.Values.Len(), func(i int) {
		if byRef := attrOf(b.byRef); byRef != nil && byRef.IntAt(i) != 0 {
			w.Text("byref ")
		}
		if b.symbols != nil {
			w.Attr(b.symbols.Attr.Elems[i])
			w.Byte(' ')
		}
		w.Value(b.operands.Values.At(i))
		w.Text(" -> ")
		w.Value(entryArgs.At(i))
		if indices := attrOf(b.mapIndices); indices != nil && indices.IntAt(i) != unmapped {
			w.Text(" [map_idx=")
			w.Int(indices.IntAt(i))
			w.Byte(']')
		}
	})
	w.Text(" : ")
	w.Types(b.types.Types)
	w.Text(") ")
	if attrOf(b.barrier) != nil {
		w.Text("private_barrier ")
	}
}

func (b binding) fits() bool {
	count := b.operands.Values.Len()
	for _, list := range [...]*store.Attr{attrOf(b.byRef), attrOf(b.mapIndices)} {
		if list != nil && list.Len() != count {
			return false
		}
	}
	return (b.symbols == nil || b.symbols.Attr.Len() == count) && (count > 0 || attrOf(b.modifier) == nil && attrOf(b.barrier) == nil)
}
