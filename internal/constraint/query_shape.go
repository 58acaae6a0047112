package constraint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func shapeOf(x value) value {
	if x.kind == isType && x.t.HasRank() {
		return value{kind: isShape, t: x.t}
	}
	return getParam(x, "getShape")
}

func testShaped(x value, test func(*store.Type) bool) value {
	if x.kind != isType || !x.t.IsShaped() {
		return value{}
	}
	return ofBool(test(x.t))
}

func shapeQuery(name string) func(value) value {
	switch name {
	case "getShape":
		return shapeOf
	case "getRank":
		return func(x value) value { return size(shapeOf(x)) }
	case "hasRank":
		return func(x value) value { return testShaped(x, (*store.Type).HasRank) }
	case "hasStaticShape":
		return func(x value) value { return testShaped(x, (*store.Type).HasStaticShape) }
	case "isScalable":
		return func(x value) value { return testShaped(x, (*store.Type).IsScalable) }
	case "allDimsScalable":
		return func(x value) value {
			return testShaped(x, func(t *store.Type) bool { return t.IsScalable() && !slices.Contains(t.Scalable, false) })
		}
	case "getScalableDims":
		return func(x value) value {
			if t := x.asType(); t != nil && t.Kind == store.VectorType {
				return listOf(scalableDims(t), ofBool)
			}
			return value{}
		}
	case "getNumElements":
		return func(x value) value {
			if x.kind == isAttr {
				x = typeOf(x)
			}
			if t := x.asType(); t != nil && t.HasStaticShape() {
				return ofInt(t.NumElements())
			}
			return value{}
		}
	case "isStrided":
		return isStrided
	}
	return nil
}

func scalableDims(t *store.Type) []bool {
	flags := make([]bool, len(t.Shape))
	copy(flags, t.Scalable)
	return flags
}
