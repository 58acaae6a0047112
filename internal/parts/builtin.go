package parts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// builtinTypeParts gives the parameters in the order of upstream's definitions.
func builtinTypeParts(t *store.Type) []Part {
	ctx := t.Context()
	switch t.Kind {
	case store.IntegerType:
		return []Part{{"width", ctx.Int(ctx.I64, int64(t.Width))}, {"signedness", ctx.Int(ctx.I64, int64(t.Sign))}}
	case store.ComplexType:
		return []Part{{"elementType", ctx.TypeAttr(t.Elem)}}
	case store.TupleType:
		return []Part{{"types", typesAttr(ctx, t.Inputs)}}
	case store.FunctionType:
		return []Part{{"inputs", typesAttr(ctx, t.Inputs)}, {"results", typesAttr(ctx, t.Results)}}
	case store.VectorType, store.TensorType, store.MemRefType:
		return shapedParts(t)
	}
	return nil
}

func shapedParts(t *store.Type) []Part {
	ctx := t.Context()
	shape, element := Part{"shape", SizesAttr(ctx, t.Shape)}, Part{"elementType", ctx.TypeAttr(t.Elem)}
	switch {
	case t.Kind == store.VectorType:
		scalable := make([]bool, len(t.Shape))
		copy(scalable, t.Scalable)
		return []Part{shape, element, {"scalableDims", ctx.Array(mapped.Slice(scalable, ctx.Bool)...)}}
	case t.Kind == store.TensorType && t.Unranked:
		return []Part{element}
	case t.Kind == store.TensorType:
		return []Part{shape, element, {"encoding", t.Encoding}}
	case t.Unranked:
		return []Part{element, {"memorySpace", t.MemorySpace}}
	}
	return []Part{shape, element, {"layout", t.Layout}, {"memorySpace", t.MemorySpace}}
}

func buildBuiltinType(t *store.Type, values []*store.Attr) (*store.Type, error) {
	d, built := decoder{ctx: t.Context()}, *t
	for i, part := range builtinTypeParts(t) {
		d.setTypeField(&built, part.Name, values[i])
	}
	if built.IsScalable() && len(built.Scalable) != len(built.Shape) {
		return nil, fmt.Errorf("expected %d scalable flags, one for each size, but found %d", len(built.Shape), len(built.Scalable))
	}
	if err := cmp.Or(d.err, builtin.CheckType(&built)); err != nil {
		return nil, err
	}
	return d.ctx.Type(&built), nil
}

func (d *decoder) setTypeField(t *store.Type, name string, value *store.Attr) {
	switch name {
	case "width":
		t.Width = uint32(d.below(value, builtin.MaxIntegerWidth+1))
	case "signedness":
		t.Sign = store.Signedness(d.below(value, int64(store.Unsigned)+1))
	case "elementType":
		t.Elem = d.typ(value)
	case "types", "inputs":
		t.Inputs = list(d, value, d.typ)
	case "results":
		t.Results = list(d, value, d.typ)
	case "shape":
		t.Shape = list(d, value, d.size)
	case "scalableDims":
		t.Scalable = list(d, value, d.boolean)
	case "encoding":
		t.Encoding = value
	case "layout":
		t.Layout = d.layout(value)
	case "memorySpace":
		t.MemorySpace = value
		if value.IsKind(store.IntegerAttr) && value.BigValue().Sign() == 0 {
			t.MemorySpace = nil
		}
	}
}

func (d *decoder) below(a *store.Attr, limit int64) int64 {
	value := d.integer(a)
	if value < 0 || value >= limit {
		d.expected(fmt.Sprintf("an integer that is at least 0 and below %d", limit), a)
		return 0
	}
	return value
}

// layout returns nil for the identity, as the store keeps it.
func (d *decoder) layout(a *store.Attr) *store.Attr {
	if a == nil || a.Kind == store.AffineMapAttr && a.Map.IsIdentity() {
		return nil
	}
	if a.Kind != store.AffineMapAttr && a.Kind != store.DialectAttr && a.Kind != store.OpaqueAttr {
		d.kind(a, store.StridedLayoutAttr, "an affine map, a strided layout or a dialect's attribute")
	}
	return a
}

func builtinAttrParts(a *store.Attr) []Part {
	ctx := a.Context()
	switch a.Kind {
	case store.TypeAttr:
		return []Part{{"value", a}}
	case store.ArrayAttr:
		return mapped.Slice(a.Elems, func(elem *store.Attr) Part { return Part{Value: elem} })
	case store.DictAttr:
		return mapped.Slice(a.Entries, func(entry store.NamedAttr) Part { return Part(entry) })
	case store.SymbolRefAttr:
		return []Part{{"rootReference", ctx.String(a.Text)}, {"nestedReferences", ctx.Array(a.Elems...)}}
	case store.StridedLayoutAttr:
		return []Part{{"offset", ctx.Int(ctx.I64, a.Int)}, {"strides", Ints(ctx, a.Ints)}}
	case store.AffineMapAttr:
		if a.Map.Symbols == 0 && !slices.ContainsFunc(a.Map.Results, func(e *affine.Expr) bool { return e.Kind != affine.Dim }) {
			return []Part{{"dims", Ints(ctx, mapped.Slice(a.Map.Results, func(e *affine.Expr) int64 { return e.Value }))}}
		}
	}
	return nil
}

func buildBuiltinAttr(a *store.Attr, values []*store.Attr) (*store.Attr, error) {
	d := &decoder{ctx: a.Context()}
	var built store.Attr
	switch a.Kind {
	case store.TypeAttr:
		built.Value = d.typ(values[0])
	case store.ArrayAttr:
		built.Elems = mapped.Slice(values, d.present)
	case store.DictAttr:
		entries := slices.Clone(a.Entries)
		for i := range entries {
			entries[i].Value = values[i]
		}
		return d.ctx.Dict(entries), nil
	case store.SymbolRefAttr:
		built.Text, built.Elems = d.text(values[0]), list(d, values[1], d.flatSymbol)
	case store.StridedLayoutAttr:
		built.Int, built.Ints = d.integer(values[0]), list(d, values[1], d.integer)
	case store.AffineMapAttr:
		return Projection(int64(a.Map.Dims), d.present(values[0]))
	}
	if d.err != nil {
		return nil, d.err
	}
	built.Kind = a.Kind
	return d.ctx.Attr(&built), nil
}

func (d *decoder) flatSymbol(a *store.Attr) *store.Attr {
	if !a.IsKind(store.SymbolRefAttr) || len(a.Elems) > 0 {
		d.expected("a symbol such as @f", a)
	}
	return a
}
