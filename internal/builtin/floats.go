package builtin

import (
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// FloatType returns the float type with a name such as "bf16", or nil if there is none.
func FloatType(ctx *store.Context, name string) *store.Type {
	format := apfloat.ByName(name)
	if format == nil {
		return nil
	}
	return ctx.FloatType(format.Name, format.Width)
}

// Float returns the value of the float type t that is nearest to value.
func Float(t *store.Type, value float64) *store.Attr {
	return floatWithBits(t, formatOf(t).FromFloat64(value))
}

// FloatValue returns the float64 that is nearest to a float attribute.
func FloatValue(a *store.Attr) float64 { return formatOf(a.Type).Float64(floatBits(a)) }

// ExactValue returns the value of an integer or a float, or nil for a NaN.
func ExactValue(a *store.Attr) *big.Float {
	if a.Kind == store.IntegerAttr {
		return new(big.Float).SetInt(a.BigValue())
	}
	return formatOf(a.Type).BigFloat(floatBits(a))
}

// ConvertFloat returns the value of the float type t that is nearest to a, and whether nothing was lost.
func ConvertFloat(a *store.Attr, t *store.Type) (converted *store.Attr, exact bool) {
	pattern, exact := formatOf(a.Type).Convert(floatBits(a), formatOf(t))
	return floatWithBits(t, pattern), exact
}

func formatOf(t *store.Type) *apfloat.Format { return apfloat.ByName(t.Name) }

func floatBits(a *store.Attr) apfloat.Bits {
	if a.Big != nil {
		return apfloat.BitsOf(a.Big)
	}
	return apfloat.Bits{Low: uint64(a.Int)}
}

func floatWithBits(t *store.Type, pattern apfloat.Bits) *store.Attr {
	if t.Width > 64 {
		return t.Context().Attr(&store.Attr{Kind: store.FloatAttr, Type: t, Big: pattern.Big()})
	}
	return t.Context().FloatBits(t, pattern.Low)
}
