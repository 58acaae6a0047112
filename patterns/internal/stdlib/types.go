package stdlib

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (l library) addTypes() {
	addIsa(l, aType, typeKinds(), func(c *native.Call) store.TypeKind { return c.Type(0).Kind })
	addIsa(l, anAttr, attrKinds(), func(c *native.Call) store.AttrKind { return c.Attr(0).Kind })
	l.condition("hasStaticShape", hasStaticShape, aType)
	l.condition("haveCompatibleShapes", haveCompatibleShapes, aType, aType)

	l.query("typeOf", func(c *native.Call) bool { return hasKnownType(c, c.Value(0)) && c.ReturnType(c.Value(0).Type()) }, aType, aValue)
	l.query("typeOf", func(c *native.Call) bool {
		return c.ReturnType(c.Attr(0).Type) || wanted(c, "an attribute with a type", c.Attr(0))
	}, aType, anAttr)
	l.query("typeOf", typesOf, aTypeRange, aValueRange)
	l.query("elementType", elementType, aType, aType)
	l.query("withElementType", withElementType, aType, aType, aType)
	l.query("shapeOf", func(c *native.Call) bool {
		sizes, ok := sizesOf(c, c.Type(0))
		return ok && c.ReturnAttr(parts.SizesAttr(c.Context(), sizes))
	}, anAttr, aType)
	l.query("rankOf", func(c *native.Call) bool {
		sizes, ok := sizesOf(c, c.Type(0))
		return ok && returnCount(c, len(sizes))
	}, anAttr, aType)
	l.query("numElements", numElements, anAttr, aType)
	l.query("withShape", withShape, aType, aType, anAttr)
	l.query("linearIndex", linearIndex, anAttr, aType, anAttr)
	l.query("bitWidth", bitWidth, anAttr, aType)
	l.query("typeAttr", func(c *native.Call) bool { return c.ReturnAttr(c.Context().TypeAttr(c.Type(0))) }, anAttr, aType)
	l.query("asType", func(c *native.Call) bool {
		return c.Attr(0).Kind == store.TypeAttr && c.ReturnType(c.Attr(0).Value) || wanted(c, "a type", c.Attr(0))
	}, aType, anAttr)
}

func typeKinds() map[string][]store.TypeKind {
	return map[string][]store.TypeKind{
		"integer": {store.IntegerType}, "index": {store.IndexType}, "float": {store.FloatType},
		"tensor": {store.TensorType}, "memref": {store.MemRefType}, "vector": {store.VectorType},
	}
}

func attrKinds() map[string][]store.AttrKind {
	return map[string][]store.AttrKind{
		"integer": {store.IntegerAttr}, "float": {store.FloatAttr}, "string": {store.StringAttr},
		"array": {store.ArrayAttr}, "dictionary": {store.DictAttr},
		"dense": {store.DenseAttr, store.DenseStringsAttr, store.DenseResourceAttr},
	}
}

// addIsa adds the signature of "isa" for types or for attributes.
func addIsa[K store.TypeKind | store.AttrKind](l library, subject pattern.Kind, kinds map[string][]K, kindOf func(*native.Call) K) {
	check := func(name *store.Attr) error {
		if name.IsKind(store.StringAttr) && kinds[name.Text] != nil {
			return nil
		}
		names := slices.Sorted(maps.Keys(kinds))
		return fmt.Errorf("expected one of %s, but found %s%s", phrase.List(names, strconv.Quote), name.Brief(), phrase.Hint(name.Text, names))
	}
	l.condition("isa", func(c *native.Call) bool {
		if err := check(c.Attr(1)); err != nil {
			return c.Abort(err) // a mere failure would make "not isa" hold for everything
		}
		return slices.Contains(kinds[c.Attr(1).Text], kindOf(c))
	}, subject, anAttr).Checks = native.Checks{1: check}
}

func hasKnownType(c *native.Call, v store.Value) bool {
	return v.Type().Kind != store.UnknownType || isReadable(c, cmp.Or(v.Definer(), v.Block().Parent())) && c.TypeUnknown()
}

func typesOf(c *native.Call) bool {
	result := c.Result(0)
	for _, v := range c.Values(0) {
		if !hasKnownType(c, v) {
			return false
		}
		result.Types = append(result.Types, v.Type())
	}
	return true
}

func shapeOf(c *native.Call, t *store.Type) (parts.Shape, bool) {
	if shape, ok := parts.ShapeOf(t); ok {
		return shape, true
	}
	if t.Kind == store.OpaqueType && parts.MayHideShape(t) {
		return parts.Shape{}, c.Undecidedf(store.Op{},
			"'!%s' has no definition, so its shape and its element type are not known; give one with --dialect", parts.TypeName(t))
	}
	return parts.Shape{}, c.Failf("expected a type with a shape and an element type, but found '%s'", t)
}

func sizesOf(c *native.Call, t *store.Type) ([]int64, bool) {
	shape, ok := shapeOf(c, t)
	return shape.Sizes, ok && (shape.Ranked || c.Failf("expected a ranked type, but found '%s'", t))
}

func staticSizesOf(c *native.Call, t *store.Type) ([]int64, bool) {
	sizes, ok := sizesOf(c, t)
	return sizes, ok && (!slices.Contains(sizes, store.Dynamic) || c.Failf("expected a type with a static shape, but found '%s'", t))
}

func hasStaticShape(c *native.Call) bool {
	_, ok := staticSizesOf(c, c.Type(0))
	return ok
}

func haveCompatibleShapes(c *native.Call) bool {
	a, ok := shapeOf(c, c.Type(0))
	b, alsoOK := shapeOf(c, c.Type(1))
	mayBeEqual := func(x, y int64) bool { return x == y || x == store.Dynamic || y == store.Dynamic }
	return ok && alsoOK && (!a.Ranked || !b.Ranked || slices.EqualFunc(a.Sizes, b.Sizes, mayBeEqual))
}

// isScalar reports whether t is its own element.
func isScalar(t *store.Type) bool {
	_, isShaped := parts.ShapeOf(t)
	return !isShaped && !parts.MayHideShape(t)
}

func elementType(c *native.Call) bool {
	t := c.Type(0)
	if isScalar(t) {
		return c.ReturnType(t)
	}
	shape, ok := shapeOf(c, t)
	return ok && (c.ReturnType(shape.Elem) || c.Failf("'%s' leaves its element type out", t))
}

func withElementType(c *native.Call) bool {
	if isScalar(c.Type(0)) {
		return c.ReturnType(c.Type(1))
	}
	if _, ok := shapeOf(c, c.Type(0)); !ok {
		return false
	}
	t, err := c.Parts().WithElem(c.Type(0), c.Type(1))
	return returnBuilt(c, t, err)
}

func withShape(c *native.Call) bool {
	if _, ok := shapeOf(c, c.Type(0)); !ok {
		return false
	}
	sizes, ok := sequenceOf(c, c.Attr(1))
	if !ok {
		return false
	}
	t, err := c.Parts().WithShape(c.Type(0), sizes)
	return returnBuilt(c, t, err)
}

// countElements returns the sizes of a static shape, and their product.
func countElements(c *native.Call, t *store.Type) (sizes []int64, count int64, ok bool) {
	sizes, ok = staticSizesOf(c, t)
	if !ok {
		return nil, 0, false
	}
	count = packed.Count(sizes)
	return sizes, count, count < math.MaxInt64 || c.Failf("the number of elements of '%s' does not fit in 'i64'", t)
}

func numElements(c *native.Call) bool {
	_, count, ok := countElements(c, c.Type(0))
	return ok && (!c.Type(0).IsScalable() || c.Failf("the size of '%s' is scalable", c.Type(0))) && returnCount(c, int(count))
}

func linearIndex(c *native.Call) bool {
	sizes, _, ok := countElements(c, c.Type(0))
	indices, alsoOK := elementsOf(c, c.Attr(1))
	if !ok || !alsoOK {
		return false
	}
	if len(indices) != len(sizes) {
		return c.Failf("expected a shape of rank %d, but found '%s'", len(indices), c.Type(0))
	}
	position := 0
	for i, size := range sizes {
		index, ok := indexOf(c, indices[i], int(size), "element")
		if !ok {
			return false
		}
		position = position*int(size) + index
	}
	return returnCount(c, position)
}

func bitWidth(c *native.Call) bool {
	if t := c.Type(0); t.Kind != store.IntegerType && t.Kind != store.FloatType {
		return c.Failf("expected an integer or float type, but found '%s'", t)
	}
	return returnCount(c, c.Type(0).BitWidth())
}
