package constraint

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const maxIntegerWidth = 1<<24 - 1

// builder returns the function with that name that makes a list, a type or an attribute, or nil.
func builder(name string) func(ctx *store.Context, name string, args []value) value {
	switch name {
	case "list":
		return func(_ *store.Context, _ string, args []value) value { return ofList(args) }
	case "makeType":
		return func(ctx *store.Context, _ string, args []value) value {
			return madeType(makeType(ctx, args[0].text, args[1:]))
		}
	case "makeAttr":
		return func(ctx *store.Context, _ string, args []value) value {
			return madeAttr(makeAttr(ctx, args[0].text, args[1:]))
		}
	case "getIntegerType", "getI1Type", "getI2Type", "getI4Type", "getI8Type", "getI16Type", "getI32Type", "getI64Type", "getIndexType",
		"getNoneType", "getBF16Type", "getTF32Type", "getF16Type", "getF32Type", "getF64Type", "getF80Type", "getF128Type":
		return builderType
	case "getUnitAttr", "getBoolAttr", "getIntegerAttr", "getFloatAttr", "getStringAttr", "getArrayAttr", "getDictionaryAttr",
		"getDenseBoolArrayAttr", "getDenseI8ArrayAttr", "getDenseI16ArrayAttr", "getDenseI32ArrayAttr", "getDenseI64ArrayAttr",
		"getDenseF32ArrayAttr", "getDenseF64ArrayAttr":
		return func(ctx *store.Context, name string, args []value) value {
			return madeAttr(makeAttr(ctx, name[len("get"):], args))
		}
	case "getI8IntegerAttr", "getI16IntegerAttr", "getI32IntegerAttr", "getI64IntegerAttr", "getIndexAttr", "getF32FloatAttr", "getF64FloatAttr":
		return func(ctx *store.Context, name string, args []value) value {
			element := strings.NewReplacer("get", "", "Integer", "", "Float", "", "Attr", "").Replace(name)
			return madeAttr(elementAttr(ctx, element, arg(args, 0)))
		}
	case "getBoolArrayAttr", "getI32ArrayAttr", "getI64ArrayAttr", "getIndexArrayAttr", "getF32ArrayAttr", "getF64ArrayAttr",
		"getStrArrayAttr", "getTypeArrayAttr", "getAffineMapArrayAttr":
		return func(ctx *store.Context, name string, args []value) value {
			return madeAttr(arrayAttr(ctx, strings.TrimSuffix(name[len("get"):], "ArrayAttr"), arg(args, 0)))
		}
	case "getMultiDimMapWithTargets":
		return func(ctx *store.Context, _ string, args []value) value {
			return madeAttr(projection(ctx, arg(args, 0), arg(args, 1)))
		}
	case "clone", "cloneWith", "setElementType", "setShape", "setDim", "dropDim", "scaleElementBitwidth":
		return func(_ *store.Context, name string, args []value) value { return madeType(reshape(name, args)) }
	}
	return nil
}

// arg returns an argument, which is unknown if there are fewer.
func arg(args []value, i int) value { return ofList(args).item(i) }

func madeType(t *store.Type) value {
	if t == nil {
		return value{}
	}
	return ofType(t)
}

func madeAttr(a *store.Attr) value {
	if a == nil {
		return value{}
	}
	return ofAttr(a)
}

func builderType(ctx *store.Context, name string, args []value) value {
	if name != "getIntegerType" {
		return ofType(scalarType(ctx, strings.TrimSuffix(name[len("get"):], "Type")))
	}
	sign := store.Signless
	switch arg(args, 1).truth() {
	case True:
		sign = store.Signed
	case False:
		sign = store.Unsigned
	}
	return madeType(integerType(ctx, arg(args, 0), sign))
}

func integerType(ctx *store.Context, width value, sign store.Signedness) *store.Type {
	if width.kind != isInt || width.n < 0 || width.n > maxIntegerWidth {
		return nil
	}
	return ctx.IntTypeWithSign(int(width.n), sign)
}

// makeType calls the default builder of a builtin class, or of a definition. It returns nil if args do not fit.
func makeType(ctx *store.Context, class string, args []value) *store.Type {
	if strings.Contains(class, ".") {
		def := ctx.Defs().Type(class)
		if params, ok := toParams(ctx, def, args); ok && hasSyntax(def, syntax.DialectsOf(ctx).TypeProblem) {
			return ctx.DialectType(class, params...)
		}
		return nil
	}
	first := arg(args, 0)
	switch class {
	case "IndexType", "NoneType":
		return scalarType(ctx, strings.TrimSuffix(class, "Type"))
	case "IntegerType":
		if len(args) == 1 {
			return integerType(ctx, first, store.Signless)
		}
	case "ComplexType":
		if first.kind == isType {
			return ctx.Type(&store.Type{Kind: store.ComplexType, Elem: first.t})
		}
	case "UnrankedTensorType":
		if first.kind == isType {
			return ctx.Type(&store.Type{Kind: store.TensorType, Unranked: true, Elem: first.t})
		}
	case "VectorType":
		return makeShaped(ctx, store.VectorType, args)
	case "RankedTensorType":
		return makeShaped(ctx, store.TensorType, args)
	case "MemRefType":
		return makeShaped(ctx, store.MemRefType, args)
	}
	if name, width := floatClass(class); width != 0 {
		return ctx.FloatType(name, width)
	}
	return nil
}

// hasSyntax reports whether a type or attribute can be spelled, as every built-in one can. Any other is read as text,
// which one that was built would neither equal nor print as.
func hasSyntax(def *ods.Def, problem func(name string) error) bool {
	return def.Span.Source == nil || problem(def.Name) == nil
}

func makeShaped(ctx *store.Context, kind store.TypeKind, args []value) *store.Type {
	shape, ok := arg(args, 0).ints()
	t := store.Type{Kind: kind, Shape: shape, Elem: arg(args, 1).asType()}
	switch extra := arg(args, 2); {
	case len(args) == 2:
	case len(args) == 3 && kind == store.VectorType:
		t.Scalable, _ = collect(extra, func(flag value) (bool, bool) { return flag.n != 0, flag.kind == isInt })
		ok = ok && (extra.isZero() || len(t.Scalable) == len(shape))
	case len(args) == 3 && kind == store.TensorType:
		t.Encoding = extra.asAttr()
	default:
		ok = false
	}
	if !ok || t.Elem == nil {
		return nil
	}
	return validShaped(ctx, &t)
}

func validShaped(ctx *store.Context, t *store.Type) *store.Type {
	for _, size := range t.Shape {
		if t.Kind == store.VectorType && size <= 0 || size < 0 && size != store.Dynamic {
			return nil
		}
	}
	return ctx.Type(t)
}

// reshape calls a method that gives a shaped type like its receiver. It returns nil if args do not fit.
func reshape(method string, args []value) *store.Type {
	t := arg(args, 0).asType()
	if t == nil || !t.IsShaped() {
		return nil
	}
	first, second := arg(args, 1), arg(args, 2)
	switch method {
	case "setDim", "dropDim":
		if at(shapeOf(args[0]), first).kind != isInt || method == "setDim" && second.kind != isInt {
			return nil
		}
		changed, i := *t, int(first.n)
		changed.Shape = slices.Clone(t.Shape)
		changed.Shape[i] = second.n
		if method == "dropDim" {
			changed.Shape, changed.Scalable = slices.Delete(changed.Shape, i, i+1), slices.Delete(scalableDims(t), i, i+1)
		}
		return validShaped(t.Context(), &changed)
	case "scaleElementBitwidth":
		if t.Elem.Kind != store.IntegerType || first.kind != isInt {
			return nil
		}
		if elem := integerType(t.Context(), ofInt(int64(t.Elem.Width)*first.n), t.Elem.Sign); elem != nil {
			return t.WithElem(elem)
		}
		return nil
	}
	for _, change := range args[1:] {
		switch shape, isShape := change.ints(); {
		case change.kind == isType:
			t = t.WithElem(change.t)
		case method == "cloneWith" && (change.isZero() || change.kind == isNull):
		case isShape:
			t = t.WithShape(shape)
		default:
			return nil
		}
	}
	return t
}

// makeAttr calls the default builder of a builtin class, or of a definition. It returns nil if args do not fit.
func makeAttr(ctx *store.Context, class string, args []value) *store.Attr {
	if strings.Contains(class, ".") {
		return makeDialectAttr(ctx, class, args)
	}
	first, second := arg(args, 0), arg(args, 1)
	if elem := denseArrayElement(ctx, class); elem != nil {
		if values, ok := first.ints(); ok && (elem.Kind == store.IntegerType || len(values) == 0) {
			return ctx.IntArray(elem, values...)
		}
		return nil
	}
	switch class {
	case "UnitAttr":
		return ctx.Unit
	case "BoolAttr":
		return boolAttr(ctx, first)
	case "IntegerAttr":
		return integerAttr(first.asType(), second)
	case "FloatAttr":
		return floatAttr(first.asType(), second)
	case "StringAttr":
		return stringAttr(ctx, first)
	case "TypeAttr":
		return typeAttr(first)
	case "AffineMapAttr":
		return first.asAttr()
	case "ArrayAttr":
		return arrayAttr(ctx, "", first)
	case "SymbolRefAttr", "FlatSymbolRefAttr":
		if name, ok := first.asText(); ok && len(args) == 1 {
			return ctx.SymbolRef(name)
		}
	case "DictionaryAttr":
		if len(args) == 0 || first.isZero() {
			return ctx.EmptyDict
		}
	case "DenseElementsAttr", "DenseIntElementsAttr":
		return denseInts(first.asType(), second)
	}
	return nil
}

func makeDialectAttr(ctx *store.Context, name string, args []value) *store.Attr {
	def := ctx.Defs().Attr(name)
	params, ok := toParams(ctx, def, args)
	if !ok || !hasSyntax(def, syntax.DialectsOf(ctx).AttrProblem) {
		return nil
	}
	attr := store.Attr{Kind: store.DialectAttr, Name: name, Elems: params}
	for i, param := range params {
		if def.Params[i].Kind == ods.ParamSelfType && param != nil {
			attr.Type = param.Value
		}
	}
	return ctx.Attr(&attr)
}

func denseInts(t *store.Type, items value) *store.Attr {
	if items.kind == isInt {
		items = ofList([]value{items})
	}
	values, ok := items.ints()
	if !ok || t == nil || !t.HasStaticShape() || !t.Elem.IsIntOrIndex() || t.Elem.BitWidth() > 64 ||
		len(values) != 1 && int64(len(values)) != t.NumElements() {
		return nil
	}
	return t.Context().DenseInts(t, values)
}

func arrayAttr(ctx *store.Context, element string, items value) *store.Attr {
	elems, ok := collect(items, func(item value) (*store.Attr, bool) {
		attr := elementAttr(ctx, element, item)
		return attr, attr != nil
	})
	if !ok {
		return nil
	}
	return ctx.Array(elems...)
}

// elementAttr wraps v as a builder's method names it: I32 in getI32ArrayAttr.
func elementAttr(ctx *store.Context, element string, v value) *store.Attr {
	switch t := scalarType(ctx, element); {
	case v.kind == isAttr:
		return v.a
	case v.kind == isText:
		return ctx.String(v.text)
	case v.kind == isType:
		return typeAttr(v)
	case t != nil && t.Kind == store.FloatType:
		return floatAttr(t, v)
	default:
		return integerAttr(t, v)
	}
}
