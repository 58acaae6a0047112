package spirv

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const decorationAttr = "spirv.decoration"

// The places of a struct's parameters. An identified struct has them in its body.
// A list of decorations holds pairs of a kind and a value, which is unit if none is written.
const (
	memberTypes       = iota
	memberOffsets     // one for each member, or none at all
	memberDecorations // a list for each member
	structDecorations
)

// membersOf returns the array of a struct's member types.
func membersOf(t *store.Type) *store.Attr {
	params := t.Params
	if t.Identified {
		body, _ := t.Body()
		params = body.Params
	}
	if len(params) == 0 {
		return t.Context().Array()
	}
	return params[memberTypes]
}

func parseStructType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at, name := r.Pos(), r.OptionalKeyword()
	if name == "" {
		t := r.Ctx.DialectType(structType, readStructBody(r)...)
		r.Expect(">")
		return t
	}
	t := r.Ctx.IdentifiedType(structType, name)
	if r.AcceptByte(',') {
		r.IdentifiedBody(t, func() []*store.Attr { return readStructBody(r) })
	} else if !r.IsOpen(t) {
		r.FailAtf(at, "expected the members of '%s', since its bare name may stand only inside them", name)
	}
	r.Expect(">")
	return t
}

func readStructBody(r *syntax.Reader) []*store.Attr {
	var types, offsets, decorations, own []*store.Attr
	at := r.Pos()
	r.Delimited("()", func() {
		types = append(types, r.Ctx.TypeAttr(r.Type()))
		var list []*store.Attr
		first := true
		r.OptionalDelimited("[]", func() {
			if first && r.AtNumber() {
				offsets = append(offsets, readUnsigned(r))
			} else {
				list = append(list, readDecoration(r))
			}
			first = false
		})
		decorations = append(decorations, sortedByKind(r.Ctx, list))
	})
	if len(offsets) != 0 && len(offsets) != len(types) {
		r.FailAtf(at, "expected an offset for each of the %d members, but found %d", len(types), len(offsets))
	}
	for r.AcceptByte(',') {
		own = append(own, readDecoration(r))
	}
	return []*store.Attr{r.Ctx.Array(types...), r.Ctx.Array(offsets...), r.Ctx.Array(decorations...), sortedByKind(r.Ctx, own)}
}

func readDecoration(r *syntax.Reader) *store.Attr {
	kind, value := readCase(r, decorationAttr), r.Ctx.Unit
	if r.AcceptByte('=') {
		value = r.Attr()
	}
	return r.Ctx.Array(kind, value)
}

func sortedByKind(ctx *store.Context, decorations []*store.Attr) *store.Attr {
	slices.SortStableFunc(decorations, func(a, b *store.Attr) int { return cmp.Compare(a.Elems[0].Int, b.Elems[0].Int) })
	return ctx.Array(decorations...)
}

func printStructType(w *syntax.Writer, t *store.Type) {
	w.Text("<", t.Text)
	if !t.Identified {
		writeStructBody(w, t.Params)
	} else if !w.IsOpen(t) {
		w.Text(", ")
		w.IdentifiedBody(t, func(params []*store.Attr) { writeStructBody(w, params) })
	}
	w.Byte('>')
}

func writeStructBody(w *syntax.Writer, params []*store.Attr) {
	if len(params) == 0 {
		w.Text("()")
		return
	}
	offsets := params[memberOffsets].Elems
	w.Byte('(')
	w.List(params[memberTypes].Len(), func(i int) {
		w.Type(params[memberTypes].Elems[i].Value)
		decorations, lead := params[memberDecorations].Elems[i], " ["
		if len(offsets) > 0 {
			w.Text(lead)
			w.Int(offsets[i].Int)
			lead = ", "
		}
		writeDecorations(w, lead, decorations)
		if len(offsets)+decorations.Len() > 0 {
			w.Byte(']')
		}
	})
	w.Byte(')')
	writeDecorations(w, ", ", params[structDecorations])
}

func writeDecorations(w *syntax.Writer, lead string, decorations *store.Attr) {
	for _, pair := range decorations.Elems {
		w.Text(lead, caseText(decorationAttr, pair.Elems[0]))
		if value := pair.Elems[1]; value.Kind != store.UnitAttr {
			// Upstream leaves out any type here, which would make this another struct.
			w.Byte('=')
			w.AttrEliding(value, syntax.ElideDefault)
		}
		lead = ", "
	}
}
