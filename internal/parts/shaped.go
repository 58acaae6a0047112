package parts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Shape is what a builtin or defined type says of its sizes and its elements.
type Shape struct {
	Sizes  []int64 // with store.Dynamic for one that is not known
	Ranked bool
	Elem   *store.Type // nil if the type leaves it out
}

// ShapeOf returns the shape of a tensor, memref or vector, or of a defined type that has one among its parameters.
func ShapeOf(t *store.Type) (shape Shape, ok bool) {
	if t.IsShaped() {
		return Shape{t.Shape, !t.Unranked, t.Elem}, true
	}
	sizesAt, elemAt, ok := shapedParams(t)
	if !ok {
		return Shape{}, false
	}
	d, params := &decoder{ctx: t.Context()}, definedParts(t.Context(), t.Def(), t.Params)
	if sizes := params[sizesAt].Value; sizes != nil {
		shape.Sizes, shape.Ranked = list(d, sizes, d.size), true
	}
	if elem := params[elemAt].Value; elem != nil {
		shape.Elem = d.typ(elem)
	}
	return shape, d.err == nil
}

// MayHideShape reports whether t has parameters that are no shape for ShapeOf, and yet is not known to be a scalar.
func MayHideShape(t *store.Type) bool {
	if _, ok := ShapeOf(t); ok {
		return false
	}
	if t.Kind == store.TupleType || t.Kind == store.FunctionType {
		return true
	}
	return t.Kind == store.DialectType && (len(t.Params) > 0 || t.Identified) || t.Kind == store.OpaqueType && len(itemsOf(t.Text)) > 0
}

// WithShape returns a type that has a ShapeOf with other sizes, which are a list with DynamicSize for a "?".
func (r *Reader) WithShape(t *store.Type, sizes *store.Attr) (*store.Type, error) {
	d := &decoder{ctx: t.Context()}
	shape := list(d, sizes, d.size)
	switch {
	case d.err != nil:
		return nil, d.err
	case !t.IsShaped():
		sizesAt, _, _ := shapedParams(t)
		return r.withPart(t, sizesAt, SizesAttr(d.ctx, shape))
	case len(shape) != len(t.Shape) && (t.Layout != nil || t.IsScalable()):
		return nil, fmt.Errorf("the layout or the scalable dimensions of '%s' do not carry over to another rank", t)
	}
	return checked(t.WithShape(shape))
}

// WithElem returns a type that has a ShapeOf with another element type.
func (r *Reader) WithElem(t, elem *store.Type) (*store.Type, error) {
	if t.IsShaped() {
		return checked(t.WithElem(elem))
	}
	_, elemAt, _ := shapedParams(t)
	return r.withPart(t, elemAt, r.ctx.TypeAttr(elem))
}

func (r *Reader) withPart(t *store.Type, i int, value *store.Attr) (*store.Type, error) {
	values := Values(r.OfType(t))
	values[i] = value
	return r.BuildType(t, values)
}

func shapedParams(t *store.Type) (sizesAt, elemAt int, ok bool) {
	def := t.Def()
	sizesAt = shapeIndex(def)
	if sizesAt < 0 {
		return 0, 0, false
	}
	elemAt = elementIndex(def)
	return sizesAt, elemAt, elemAt >= 0 && max(sizesAt, elemAt) < len(t.Params)
}

// shapeIndex returns the position of the parameter that holds the sizes, or -1.
func shapeIndex(def *ods.Def) int {
	if def == nil {
		return -1
	}
	if def.ShapeParam != "" {
		return def.ParamIndex(def.ShapeParam)
	}
	return slices.IndexFunc(def.Params, func(p ods.Param) bool {
		isList := p.List && p.Kind == ods.ParamInt || p.Class == "ArrayAttr" && !p.List
		return isList && isNamed(p, "shape", "sizes", "dims", "dimensions")
	})
}

// elementIndex returns the position of the parameter that holds the element type, or -1.
func elementIndex(def *ods.Def) int {
	if def.ElementParam != "" {
		return def.ParamIndex(def.ElementParam)
	}
	return slices.IndexFunc(def.Params, func(p ods.Param) bool {
		return p.Kind == ods.ParamType && !p.List && isNamed(p, "elementtype", "elemtype", "elttype", "element", "elem", "dtype", "type")
	})
}

func isNamed(p ods.Param, names ...string) bool {
	return slices.Contains(names, strings.TrimPrefix(fold(p.Name), "optional"))
}

func checked(t *store.Type) (*store.Type, error) { return t, builtin.CheckType(t) }
