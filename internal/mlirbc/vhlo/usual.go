package vhlo

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A usual value stands in VHLO for an attribute that is left out.
type usual struct {
	// make returns it for a StableHLO op with those attributes.
	make func(ctx *store.Context, attrs *store.Attr) *store.Attr
	// is recognizes it among the fields of a VHLO op. If it is nil, the value must be what make gives.
	is func(value *store.Attr, fields []store.NamedAttr) bool
}

func (u *usual) matches(value *store.Attr, fields []store.NamedAttr) bool {
	switch {
	case u == nil:
		return false
	case u.is != nil:
		return u.is(value, fields)
	}
	return value == u.make(value.Context(), nil)
}

const typedFFI = 4 // the API of a custom call whose backend_config is a dictionary

var (
	no            = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.False }}
	emptyString   = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.String("") }}
	emptyArray    = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.Array() }}
	emptyDict     = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.EmptyDict }}
	noneType      = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.TypeAttr(ctx.None) }}
	noCompareType = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr { return firstCase(ctx, "comparison_type") }}

	zero          = integer(0)
	originalAPI   = integer(1)
	lastDimension = integer(-1)

	ones       = perWindowDimension(64, 1)
	noReversal = perWindowDimension(1, 0)
	noPadding  = perWindowDimension(64, 0, 2)

	emptyTensor = &usual{
		func(ctx *store.Context, _ *store.Attr) *store.Attr { return tensor(ctx.I64, nil, 0) },
		func(a *store.Attr, _ []store.NamedAttr) bool { return a.Kind == store.DenseAttr && a.Len() == 0 },
	}
	defaultPrecision = &usual{
		func(ctx *store.Context, _ *store.Attr) *store.Attr {
			return ctx.Array(firstCase(ctx, "precision"), firstCase(ctx, "precision"))
		},
		func(a *store.Attr, _ []store.NamedAttr) bool {
			plain := firstCase(a.Context(), "precision")
			return a.Kind == store.ArrayAttr && !slices.ContainsFunc(a.Elems, func(elem *store.Attr) bool { return elem != plain })
		},
	}
	defaultAccuracy = &usual{make: func(ctx *store.Context, _ *store.Attr) *store.Attr {
		return ctx.DialectAttr("stablehlo.result_accuracy", ctx.Float64(0), ctx.Float64(0), ctx.Int(ctx.I64, 0), firstCase(ctx, "result_accuracy_mode"))
	}}
	noConfig = &usual{
		func(ctx *store.Context, attrs *store.Attr) *store.Attr {
			if isInteger(attrs.Get("api_version"), typedFFI) {
				return ctx.EmptyDict
			}
			return ctx.String("")
		},
		func(a *store.Attr, _ []store.NamedAttr) bool {
			return emptyString.matches(a, nil) || emptyDict.matches(a, nil)
		},
	}
	// A custom call has layouts for both its operands and its results, or for neither.
	noLayouts = &usual{emptyArray.make, func(a *store.Attr, fields []store.NamedAttr) bool {
		empty := a.Context().Array()
		return store.Find(fields, "operand_layouts") == empty && store.Find(fields, "result_layouts") == empty
	}}
)

func firstCase(ctx *store.Context, enum string) *store.Attr {
	return ctx.DialectAttr("stablehlo."+enum, ctx.Int(ctx.I64, 0))
}

func isInteger(a *store.Attr, value int64) bool { return a.IsKind(store.IntegerAttr) && a.Int == value }

func integer(value int64) *usual {
	return &usual{
		func(ctx *store.Context, _ *store.Attr) *store.Attr { return ctx.Int(ctx.I64, value) },
		func(a *store.Attr, _ []store.NamedAttr) bool { return isInteger(a, value) },
	}
}

func tensor(elem *store.Type, values []int64, shape ...int64) *store.Attr {
	ctx := elem.Context()
	return ctx.DenseInts(ctx.Shaped(store.TensorType, shape, elem), values)
}

// perWindowDimension is a tensor that is full of one integer, with a row of the given shape for each dimension of a window.
func perWindowDimension(width int, value int64, row ...int64) *usual {
	return &usual{
		func(ctx *store.Context, attrs *store.Attr) *store.Attr {
			window := attrs.Get("window_dimensions")
			if dimensions := attrs.Get("dimension_numbers"); dimensions != nil {
				window = dimensions.Param("input_spatial_dimensions")
			}
			rank := window.Len()
			return tensor(ctx.IntType(width), []int64{value}[:min(rank, 1)], append([]int64{int64(rank)}, row...)...)
		},
		func(a *store.Attr, _ []store.NamedAttr) bool {
			return a.Kind == store.DenseAttr && a.Splat && a.Type.Elem.Kind == store.IntegerType && a.Type.Elem.Width == uint32(width) && a.IntAt(0) == value
		},
	}
}
