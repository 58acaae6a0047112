package stdlib

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// dynamicSize is how patterns write a "?" in a shape.
const dynamicSize = -1

func (l library) addTypes() {
	l.condition("isa", typeIsa, aType, anAttr)
	l.condition("isa", attrIsa, anAttr, anAttr)
	l.condition("hasStaticShape", func(c *native.Call) bool { return c.Type(0).HasStaticShape() }, aType)
	l.condition("haveCompatibleShapes", func(c *native.Call) bool { return c.Type(0).IsShaped() && c.Type(0).MayHaveShapeOf(c.Type(1)) }, aType, aType)

	l.query("typeOf", func(c *native.Call) bool { return returnKnown(c, c.Value(0).Type()) }, aType, aValue)
	l.query("typeOf", func(c *native.Call) bool {
		return c.ReturnType(c.Attr(0).Type) || wanted(c, "an attribute with a type", c.Attr(0))
	}, aType, anAttr)
	l.query("typeOf", typesOf, aTypeRange, aValueRange)
	l.query("elementType", func(c *native.Call) bool { return returnKnown(c, c.Type(0).ElemOrSelf()) }, aType, aType)
	l.query("withElementType", func(c *native.Call) bool { return returnValid(c, c.Type(0).WithElem(c.Type(1))) }, aType, aType, aType)
	l.query("shapeOf", shapeOf, anAttr, aType)
	l.query("rankOf", func(c *native.Call) bool { return isRanked(c) && returnCount(c, len(c.Type(0).Shape)) }, anAttr, aType)
	l.query("withShape", withShape, aType, aType, anAttr)
	l.query("linearIndex", linearIndex, anAttr, aType, anAttr)
	l.query("bitWidth", bitWidth, anAttr, aType)
	l.query("typeAttr", func(c *native.Call) bool {
		return isKnown(c, c.Type(0)) && c.ReturnAttr(c.Context().TypeAttr(c.Type(0)))
	}, anAttr, aType)
	l.query("asType", func(c *native.Call) bool {
		return c.Attr(0).Kind == store.TypeAttr && c.ReturnType(c.Attr(0).Value) || wanted(c, "a type", c.Attr(0))
	}, aType, anAttr)
}

func isKnown(c *native.Call, t *store.Type) bool {
	return t.Kind != store.UnknownType || c.Failf("the value comes from an op in an unknown syntax, so its type is not known")
}

func returnKnown(c *native.Call, t *store.Type) bool { return isKnown(c, t) && c.ReturnType(t) }

func returnValid(c *native.Call, t *store.Type) bool {
	return c.Check(builtin.CheckType(t)) && returnKnown(c, t)
}

func typesOf(c *native.Call) bool {
	result := c.Result(0)
	for _, v := range c.Values(0) {
		if !isKnown(c, v.Type()) {
			return false
		}
		result.Types = append(result.Types, v.Type())
	}
	return true
}

func typeIsa(c *native.Call) bool {
	name, _ := textOf(c, 1)
	kind, ok := map[string]store.TypeKind{
		"integer": store.IntegerType, "index": store.IndexType, "float": store.FloatType,
		"tensor": store.TensorType, "memref": store.MemRefType, "vector": store.VectorType,
	}[name]
	if !ok {
		return wanted(c, `"integer", "index", "float", "tensor", "memref" or "vector"`, c.Attr(1))
	}
	return c.Type(0).Kind == kind
}

func attrIsa(c *native.Call) bool {
	name, _ := textOf(c, 1)
	kind, ok := map[string]store.AttrKind{
		"integer": store.IntegerAttr, "float": store.FloatAttr, "string": store.StringAttr,
		"array": store.ArrayAttr, "dictionary": store.DictAttr, "dense": store.DenseAttr,
	}[name]
	if !ok {
		return wanted(c, `"integer", "float", "string", "array", "dictionary" or "dense"`, c.Attr(1))
	}
	return c.Attr(0).Kind == kind || kind == store.DenseAttr && (c.Attr(0).Kind == store.DenseStringsAttr || c.Attr(0).Kind == store.DenseResourceAttr)
}

func isRanked(c *native.Call) bool {
	return c.Type(0).HasRank() || c.Failf("expected a ranked type, but found '%s'", c.Type(0))
}

func returnInts(c *native.Call, n int, at func(i int) int64) bool {
	ctx, elems := c.Context(), make([]*store.Attr, n)
	for i := range elems {
		elems[i] = ctx.Int(ctx.I64, at(i))
	}
	return c.ReturnAttr(ctx.Array(elems...))
}

func shapeOf(c *native.Call) bool {
	shape := c.Type(0).Shape
	return isRanked(c) && returnInts(c, len(shape), func(i int) int64 { return max(shape[i], dynamicSize) })
}

func withShape(c *native.Call) bool {
	t := c.Type(0)
	if !t.IsShaped() {
		return c.Failf("expected a tensor, memref or vector, but found '%s'", t)
	}
	sizes, ok := elementsOf(c, c.Attr(1))
	shape := make([]int64, len(sizes))
	for i := 0; ok && i < len(sizes); i++ {
		if shape[i], ok = intOf(c, sizes[i]); shape[i] == dynamicSize {
			shape[i] = store.Dynamic
		} else if shape[i] < 0 {
			return wanted(c, "a size, or -1 for a dynamic one", sizes[i])
		}
	}
	if ok && len(shape) != len(t.Shape) && (t.Layout != nil || t.IsScalable()) {
		return c.Failf("the layout or the scalable dimensions of '%s' do not carry over to another rank", t)
	}
	return ok && returnValid(c, t.WithShape(shape))
}

func linearIndex(c *native.Call) bool {
	t := c.Type(0)
	indices, ok := elementsOf(c, c.Attr(1))
	if ok && (!t.HasStaticShape() || len(indices) != len(t.Shape) || t.NumElements() == math.MaxInt64) {
		return c.Failf("expected a static shape of rank %d, but found '%s'", len(indices), t)
	}
	position := 0
	for i := 0; ok && i < len(indices); i++ {
		var index int
		index, ok = indexOf(c, indices[i], int(t.Shape[i]), "element")
		position = position*int(t.Shape[i]) + index
	}
	return ok && returnCount(c, position)
}

func bitWidth(c *native.Call) bool {
	if t := c.Type(0); t.Kind != store.IntegerType && t.Kind != store.FloatType {
		return c.Failf("expected an integer or float type, but found '%s'", t)
	}
	return returnCount(c, c.Type(0).BitWidth())
}
