package builtin

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// mostListedElements is how many numbers are written as a list. More are written in hex.
const mostListedElements = 100

// WriteArrayElements writes the elements of a dense array, separated by commas.
func WriteArrayElements(w *syntax.Writer, a *store.Attr) {
	codec, data := codecFor(a.Value), a.Data.Bytes()
	w.List(a.Len(), func(i int) { codec.write(w, data[i*codec.size:][:codec.size]) })
}

// writeElements writes what stands inside dense<...>.
func writeElements(w *syntax.Writer, a *store.Attr, allowHex bool) {
	if a.Kind == store.DenseStringsAttr {
		writeShaped(w, a, func(i int) { w.Quoted(a.Elems[i].Text) })
		return
	}
	if allowHex && isWrittenInHex(a) {
		writeHex(w, a)
		return
	}
	codec, data := codecFor(a.Type.Elem), a.Data.Bytes()
	scalar := func(i int) { codec.write(w, data[i*codec.size:][:codec.size]) }
	if a.Type.Elem.Kind != store.ComplexType {
		writeShaped(w, a, scalar)
		return
	}
	writeShaped(w, a, func(i int) {
		w.Byte('(')
		scalar(2 * i)
		w.Byte(',')
		scalar(2*i + 1)
		w.Byte(')')
	})
}

// writeSparse writes what stands inside sparse<...>. It spells out the indices where a shorter form would not read back.
func writeSparse(w *syntax.Writer, indices, values *store.Attr) {
	shape := indices.Type.Shape
	switch {
	case shape[0] == 0:
		return
	case indices.Len() == 0:
		w.Text("[[]", strings.Repeat(", []", int(shape[0])-1), "]")
	case indices.Splat && !values.Splat:
		writeLists(w, shape, indices.Len(), func(int) { w.Int(indices.IntAt(0)) })
	default:
		writeElements(w, indices, false)
	}
	w.Text(", ")
	writeElements(w, values, true)
}

// writeShaped writes the elements of a in nested lists, or just one if it is a splat.
func writeShaped(w *syntax.Writer, a *store.Attr, element func(i int)) {
	if a.Splat {
		element(0)
	} else {
		writeLists(w, a.Type.Shape, a.Len(), element)
	}
}

func writeLists(w *syntax.Writer, shape []int64, count int, element func(i int)) {
	// brackets writes one for each list that starts at element i, which are as many as end ahead of it.
	brackets := func(bracket byte, i int) {
		for dim := len(shape) - 1; dim >= 0 && i%int(shape[dim]) == 0; dim-- {
			w.Byte(bracket)
			i /= int(shape[dim])
		}
	}
	w.List(count, func(i int) {
		brackets('[', i)
		element(i)
		brackets(']', i+1)
	})
}
