package constraint

import (
	"math"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func getterIndex(def *ods.Def, method string) int {
	for i := range def.Params {
		if ods.IsGetter(method, def.Params[i].Name) {
			return i
		}
	}
	return -1
}

// getParam calls the getter of a parameter on a dialect's type or attribute.
func getParam(x value, method string) value {
	var def *ods.Def
	var stored []*store.Attr
	switch {
	case x.kind == isType && x.t.Kind == store.DialectType && strings.HasPrefix(method, "get"):
		def, stored = x.t.Def(), x.t.Params
	case x.kind == isAttr && x.a.Kind == store.DialectAttr && strings.HasPrefix(method, "get"):
		def, stored = x.a.Def(), x.a.Elems
	}
	if def == nil || len(stored) != len(def.Params) {
		return value{}
	}
	i := getterIndex(def, method)
	switch {
	case i < 0:
		return value{}
	case !def.Params[i].List || stored[i] == nil:
		return fromParam(def.Params[i].Kind, stored[i])
	case stored[i].Kind == store.ArrayAttr:
		return listOf(stored[i].Elems, func(a *store.Attr) value { return fromParam(def.Params[i].Kind, a) })
	case stored[i].Kind == store.DenseArrayAttr:
		return ofAttr(stored[i])
	}
	return value{}
}

func fromParam(kind ods.ParamKind, a *store.Attr) value {
	switch {
	case a == nil:
		return null()
	case kind == ods.ParamAttr:
		return ofAttr(a)
	case kind == ods.ParamOther:
		return value{}
	}
	return heldValue(a)
}

// toParam returns the attribute that stores v as a parameter.
func toParam(ctx *store.Context, param *ods.Param, v value) (*store.Attr, bool) {
	if v.kind == isNull {
		return nil, true
	}
	if !param.List {
		return toElement(ctx, param, v)
	}
	elems, ok := collect(v, func(item value) (*store.Attr, bool) { return toElement(ctx, param, item) })
	if !ok {
		return nil, false
	}
	return ctx.Array(elems...), true
}

func toElement(ctx *store.Context, param *ods.Param, v value) (*store.Attr, bool) {
	var attr *store.Attr
	switch param.Kind {
	case ods.ParamInt, ods.ParamEnum:
		attr = integerAttr(ctx.I64, v)
	case ods.ParamUnsigned:
		if param.Bits > 0 && param.Bits < 64 {
			v.n &= 1<<param.Bits - 1
		}
		attr = integerAttr(ctx.I64, v)
	case ods.ParamBool:
		attr = boolAttr(ctx, v)
	case ods.ParamFloat:
		attr = floatAttr(ctx.F64, v)
	case ods.ParamString:
		attr = stringAttr(ctx, v)
	case ods.ParamType, ods.ParamSelfType:
		attr = typeAttr(v)
	case ods.ParamAttr:
		attr = v.asAttr()
	}
	return attr, attr != nil
}

// toParams stores the arguments of a definition's default builder. The last ones may be left to their defaults.
func toParams(ctx *store.Context, def *ods.Def, args []value) ([]*store.Attr, bool) {
	if def == nil || len(args) > len(def.Params) {
		return nil, false
	}
	params := make([]*store.Attr, len(def.Params))
	for i := range params {
		param, ok := &def.Params[i], false
		if i < len(args) {
			params[i], ok = toParam(ctx, param, args[i])
		} else if param.Optional {
			params[i], ok = toParam(ctx, param, build(ctx, param.Default))
		}
		if !ok {
			return nil, false
		}
	}
	return params, true
}

// The functions below return nil if the value is of the wrong kind.

func integerAttr(t *store.Type, v value) *store.Attr {
	if n, ok := v.asInt(); ok && t != nil && t.IsIntOrIndex() {
		return t.Context().Int(t, n)
	}
	return nil
}

func boolAttr(ctx *store.Context, v value) *store.Attr {
	if n, ok := v.asInt(); ok {
		return ctx.Bool(n != 0)
	}
	return nil
}

func floatAttr(t *store.Type, v value) *store.Attr {
	switch f, ok := v.asFloat(); {
	case !ok || t == nil:
	case t == t.Context().F64:
		return t.Context().Float64(f)
	case t == t.Context().F32:
		return t.Context().FloatBits(t, uint64(math.Float32bits(float32(f))))
	}
	return nil
}

func stringAttr(ctx *store.Context, v value) *store.Attr {
	if text, ok := v.asText(); ok {
		return ctx.String(text)
	}
	return nil
}

func typeAttr(v value) *store.Attr {
	if t := v.asType(); t != nil {
		return t.Context().TypeAttr(t)
	}
	return nil
}
