package quant

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func parseUniform(r *syntax.Reader) *store.Type {
	params := readStorage(r)
	r.Expect(":")
	params[expressed] = readExpressed(r)
	if r.AcceptByte(':') {
		params[dimensions] = readDimensions(r)
	}
	r.Expect(",")
	switch dims := params[dimensions]; {
	case dims == nil:
		params[scales] = readScale(r, r.Ctx.F64, r.Ctx.I64)
	case dims.Kind == store.IntegerAttr:
		params[scales] = readBraced(r, func() *store.Attr { return readScale(r, r.Ctx.F64, r.Ctx.I64) })
	default:
		params[scales] = readBlocks(r, params[expressed].Value, r.Ctx.IntType(int(params[storage].Value.Width)))
	}
	r.Expect(">")
	return r.Ctx.DialectType(uniformType, params...)
}

func readDimensions(r *syntax.Reader) *store.Attr {
	atLeast := func(least int64, what string) *store.Attr {
		at, value := r.Pos(), r.Int()
		if value < least {
			r.FailAtf(at, "expected %s of at least %d, but found %d", what, least, value)
		}
		return r.Ctx.Int(r.Ctx.I64, value)
	}
	var blocks []*store.Attr
	if !r.OptionalDelimited("{}", func() {
		axis := atLeast(0, "an axis")
		r.Expect(":")
		blocks = append(blocks, r.Ctx.Array(axis, atLeast(1, "a block size")))
	}) {
		return atLeast(0, "an axis")
	}
	return r.Ctx.Array(blocks...)
}

// readScale reads "scale" or "scale:zero point", and rounds them to the types.
func readScale(r *syntax.Reader, scaleType, pointType *store.Type) *store.Attr {
	at := r.Pos()
	scale, _ := builtin.ConvertFloat(builtin.ReadFloat(r, r.Ctx.F64), scaleType)
	if value := builtin.FloatValue(scale); value <= 0 || math.IsInf(value, 1) {
		r.FailAtf(at, "expected a scale that is positive and finite, but found %g", value)
	}
	point := int64(0)
	if r.AcceptByte(':') {
		point = r.Int()
	}
	return r.Ctx.Array(scale, r.Ctx.Int(pointType, point))
}

func readBraced(r *syntax.Reader, item func() *store.Attr) *store.Attr {
	var items []*store.Attr
	r.Expect("{")
	r.List(func() { items = append(items, item()) })
	r.Expect("}")
	return r.Ctx.Array(items...)
}

// readBlocks reads scales in braces nested to any depth, which must form a tensor.
func readBlocks(r *syntax.Reader, scaleType, pointType *store.Type) *store.Attr {
	r.Nest()
	at := r.Pos()
	blocks := readBraced(r, func() *store.Attr {
		if r.Peek() == '{' {
			return readBlocks(r, scaleType, pointType)
		}
		return readScale(r, scaleType, pointType)
	})
	r.Unnest()
	for _, item := range blocks.Elems[1:] {
		if !sameShape(blocks.Elems[0], item) {
			r.FailAtf(at, "expected lists of scales that all have the same shape")
		}
	}
	return blocks
}

func isScale(a *store.Attr) bool { return a.Elems[0].Kind == store.FloatAttr }

// sameShape follows only the first items, since each list is known to be regular.
func sameShape(a, b *store.Attr) bool {
	for !isScale(a) && !isScale(b) && a.Len() == b.Len() {
		a, b = a.Elems[0], b.Elems[0]
	}
	return isScale(a) && isScale(b)
}

func printUniform(w *syntax.Writer, t *store.Type) {
	writeStorage(w, t.Params)
	separator := ", "
	switch dims := t.Params[dimensions]; {
	case dims == nil:
	case dims.Kind == store.IntegerAttr:
		w.Byte(':')
		w.Int(dims.Int)
		separator = ","
	default:
		w.Text(":{")
		w.List(dims.Len(), func(i int) { writePair(w, dims.Elems[i].Elems[0], dims.Elems[i].Elems[1]) })
		w.Byte('}')
	}
	w.Text(", ")
	writeScales(w, t.Params[scales], separator)
	w.Byte('>')
}

func writeScales(w *syntax.Writer, a *store.Attr, separator string) {
	if isScale(a) {
		w.AttrEliding(a.Elems[0], syntax.ElideAlways)
		if a.Elems[1].Int != 0 {
			w.Byte(':')
			w.Int(a.Elems[1].Int)
		}
		return
	}
	w.Byte('{')
	for i, item := range a.Elems {
		if i > 0 {
			w.Text(separator)
		}
		writeScales(w, item, separator)
	}
	w.Byte('}')
}
