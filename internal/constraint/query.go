package constraint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// unaryFunction returns the function of one argument with that C++ name, or nil.
func unaryFunction(name string) func(value) value {
	switch name {
	case "not":
		return negate
	case "float":
		return parseFloat
	case "getType", "getTypes":
		return typeOf
	case "getElementType":
		return elementType
	case "getElementTypeOrSelf":
		return elementTypeOrSelf
	case "getValue":
		return func(x value) value {
			if x.kind != isAttr {
				return value{}
			}
			return heldValue(x.a)
		}
	case "asArrayRef":
		return func(x value) value { return x }
	case "getI1SameShape":
		return func(x value) value {
			if t := x.asType(); t != nil && t.Kind < store.DialectType {
				return ofType(t.WithElem(t.Context().I1))
			} else if t != nil && isa(x, ofText("ShapedType")).truth() == False {
				return ofType(t.Context().I1)
			}
			return value{}
		}
	case "getDialectName":
		return func(x value) value { return onType(x, func(t *store.Type) value { return ofText(dialectOfType(t)) }) }
	}
	for _, family := range [...]func(string) func(value) value{scalarQuery, shapeQuery, partsQuery, numberQuery, sequenceQuery} {
		if f := family(name); f != nil {
			return f
		}
	}
	return nil
}

func negate(x value) value {
	if truth := x.truth(); truth != Unknown {
		return ofBool(truth == False)
	}
	return value{}
}

func onType(x value, f func(*store.Type) value) value {
	if x.kind != isType {
		return value{}
	}
	return f(x.t)
}

func testType(x value, test func(*store.Type) bool) value {
	if x.kind != isType {
		return value{}
	}
	return ofBool(test(x.t))
}

func typeOf(x value) value {
	switch {
	case x.kind == isOperand:
		return ofType(x.t)
	case x.kind == isAttr && x.a.Type != nil:
		return ofType(x.a.Type)
	case x.kind == isList:
		return listOf(x.items, typeOf)
	case x.kind == isType && x.t.Kind == store.TupleType:
		return listOf(x.t.Inputs, ofType)
	}
	return value{}
}

func elementType(x value) value {
	switch {
	case x.kind == isType && x.t.Elem != nil:
		return ofType(x.t.Elem)
	case x.kind == isAttr && x.a.ElemType() != nil:
		return ofType(x.a.ElemType())
	}
	return getParam(x, "getElementType")
}

func elementTypeOrSelf(x value) value {
	if x.kind == isOperand || x.kind == isAttr {
		x = typeOf(x)
	}
	switch isa(x, ofText("ShapedType")).truth() {
	case True:
		return elementType(x)
	case False:
		return x
	}
	return value{}
}

// heldValue returns what a builtin attribute wraps.
func heldValue(a *store.Attr) value {
	switch {
	case a.Kind == store.IntegerAttr && a.Big == nil:
		return value{kind: isInt, n: a.Int, a: a}
	case a.Kind == store.StringAttr:
		return ofText(a.Text)
	case a.Kind == store.TypeAttr:
		return ofType(a.Value)
	case a.Kind == store.ArrayAttr || a.Kind == store.DenseArrayAttr:
		return ofAttr(a)
	}
	return value{}
}

func isInteger(t *store.Type, sign store.Signedness) bool {
	return t.Kind == store.IntegerType && t.Sign == sign
}

func isFloatNamed(x value, name string) value {
	return testType(x, func(t *store.Type) bool { return t.Kind == store.FloatType && t.Name == name })
}

func scalarQuery(name string) func(value) value {
	switch name {
	case "isInteger":
		return func(x value) value { return isa(x, ofText("IntegerType")) }
	case "isIndex":
		return func(x value) value { return isa(x, ofText("IndexType")) }
	case "isFloat":
		return func(x value) value { return isa(x, ofText("FloatType")) }
	case "isSignlessInteger", "isSignless":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return isInteger(t, store.Signless) })
		}
	case "isSignedInteger":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return isInteger(t, store.Signed) })
		}
	case "isUnsignedInteger":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return isInteger(t, store.Unsigned) })
		}
	case "isIntOrIndex":
		return func(x value) value { return testType(x, (*store.Type).IsIntOrIndex) }
	case "isSignlessIntOrIndex":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return t.IsIntOrIndex() && t.Sign == store.Signless })
		}
	case "isIntOrFloat":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return t.Kind == store.IntegerType || t.Kind == store.FloatType })
		}
	case "isIntOrIndexOrFloat":
		return func(x value) value {
			return testType(x, func(t *store.Type) bool { return t.IsIntOrIndex() || t.Kind == store.FloatType })
		}
	case "isBF16":
		return func(x value) value { return isFloatNamed(x, "bf16") }
	case "isTF32":
		return func(x value) value { return isFloatNamed(x, "tf32") }
	case "isF16":
		return func(x value) value { return isFloatNamed(x, "f16") }
	case "isF32":
		return func(x value) value { return isFloatNamed(x, "f32") }
	case "isF64":
		return func(x value) value { return isFloatNamed(x, "f64") }
	case "isF80":
		return func(x value) value { return isFloatNamed(x, "f80") }
	case "isF128":
		return func(x value) value { return isFloatNamed(x, "f128") }
	case "getWidth", "getIntOrFloatBitWidth":
		return bitWidth
	case "getElementTypeBitWidth":
		return func(x value) value { return bitWidth(elementType(x)) }
	}
	return nil
}

func bitWidth(x value) value {
	if t := x.asType(); t != nil && (t.Kind == store.IntegerType || t.Kind == store.FloatType) {
		return ofInt(int64(t.Width))
	}
	return value{}
}

// partsQuery knows the getters of the types that hold other types or attributes.
func partsQuery(name string) func(value) value {
	switch name {
	case "getInputs":
		return func(x value) value {
			return onKind(x, store.FunctionType, func(t *store.Type) value { return listOf(t.Inputs, ofType) })
		}
	case "getResults":
		return func(x value) value {
			return onKind(x, store.FunctionType, func(t *store.Type) value { return listOf(t.Results, ofType) })
		}
	case "getFlattenedTypes":
		return func(x value) value {
			return onKind(x, store.TupleType, func(t *store.Type) value { return listOf(flattenTuple(nil, t), ofType) })
		}
	case "isOpaque":
		return func(x value) value {
			return onKind(x, store.DialectType, func(t *store.Type) value {
				if t.Identified {
					return value{} // only its dialect can read its body
				}
				return ofBool(false)
			})
		}
	case "getEncoding":
		return func(x value) value {
			return onKind(x, store.TensorType, func(t *store.Type) value { return ofAttr(t.Encoding) })
		}
	case "getMemorySpace":
		return func(x value) value {
			return onKind(x, store.MemRefType, func(t *store.Type) value { return ofAttr(t.MemorySpace) })
		}
	}
	return nil
}

func onKind(x value, kind store.TypeKind, f func(*store.Type) value) value {
	if x.kind != isType || x.t.Kind != kind {
		return value{}
	}
	return f(x.t)
}

func flattenTuple(flat []*store.Type, t *store.Type) []*store.Type {
	if t.Kind != store.TupleType {
		return append(flat, t)
	}
	for _, part := range t.Inputs {
		flat = flattenTuple(flat, part)
	}
	return flat
}

func size(x value) value {
	if n, ok := x.length(); ok {
		return ofInt(int64(n))
	}
	if x.kind == isText {
		return ofInt(int64(len(x.text)))
	}
	return value{}
}

func sequenceQuery(name string) func(value) value {
	switch name {
	case "size":
		return size
	case "empty":
		return func(x value) value { return negate(size(x)) }
	case "front":
		return func(x value) value { return x.item(0) }
	case "back":
		return func(x value) value { return x.item(int(size(x).n) - 1) }
	case "drop_front":
		return func(x value) value { return x.slice(1, int(size(x).n)) }
	case "drop_back":
		return func(x value) value { return x.slice(0, int(size(x).n)-1) }
	case "is_sorted":
		return func(x value) value {
			if items, ok := x.ints(); ok {
				return ofBool(slices.IsSorted(items))
			}
			return value{}
		}
	}
	return nil
}
