package stdlib

import (
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (l library) addConversions() {
	l.query("castAttr", castAttr, anAttr, anAttr, aType)
	l.query("toArray", func(c *native.Call) bool {
		elems, ok := elementsOf(c, c.Attr(0))
		return ok && c.ReturnAttr(c.Context().Array(elems...))
	}, anAttr, anAttr)
	l.query("toDenseArray", toDenseArray, anAttr, anAttr, aType)
	l.query("toDense", toDense, anAttr, anAttr, aType)
	l.query("splatOf", splatOf, anAttr, anAttr, aType)
	l.query("asSigned", reinterpret(store.Signed), anAttr, anAttr)
	l.query("asUnsigned", reinterpret(store.Unsigned), anAttr, anAttr)
	l.query("wrapTo", wrapTo, anAttr, anAttr, aType)
	l.query(pattern.Adapt, func(c *native.Call) bool { return c.ReturnAttr(adapt(c.Attr(0), c.Attr(1))) }, anAttr, anAttr, anAttr).TakesAbsent = true
}

func isNumber(a *store.Attr) bool { return a.IsKind(store.IntegerAttr) || a.IsKind(store.FloatAttr) }

// adapt gives a bare number the type of other where it can, and otherwise leaves it as it is.
func adapt(number, other *store.Attr) *store.Attr {
	if !isNumber(number) || !isNumber(other) || number.Kind == store.FloatAttr && other.Kind == store.IntegerAttr {
		return number
	}
	if adapted := convert(number, other.Type); adapted != nil {
		return adapted
	}
	return number
}

func castAttr(c *native.Call) bool {
	cast, ok := castNumber(c, c.Attr(0), c.Type(1))
	return ok && c.ReturnAttr(cast)
}

func splatOf(c *native.Call) bool {
	if isNumber(c.Attr(0)) && c.Type(1).IsShaped() {
		return toDense(c)
	}
	return castAttr(c)
}

func reinterpret(sign store.Signedness) function {
	return func(c *native.Call) bool {
		a, ctx := c.Attr(0), c.Context()
		return isComputable(c, a) && c.ReturnAttr(ctx.BigInt(ctx.IntTypeWithSign(a.Type.BitWidth(), sign), a.BigValue()))
	}
}

func wrapTo(c *native.Call) bool {
	if t := c.Type(1); !t.IsIntOrIndex() {
		return c.Failf("expected an integer type or index, but found '%s'", t)
	}
	return isComputable(c, c.Attr(0)) && c.ReturnAttr(c.Context().BigInt(c.Type(1), c.Attr(0).BigValue()))
}

func castNumber(c *native.Call, a *store.Attr, t *store.Type) (*store.Attr, bool) {
	if !isNumber(a) {
		return nil, wanted(c, "a number", a)
	}
	cast := convert(a, t)
	return cast, cast != nil || c.Failf("the type '%s' does not have the value %s", t, a)
}

// convert returns a number as a t, or nil. A float result rounds, and an integer one must be exact.
func convert(a *store.Attr, t *store.Type) *store.Attr {
	ctx := t.Context()
	switch {
	case a.Type == t:
		return a
	case t.Kind == store.FloatType && a.Kind == store.IntegerAttr:
		return intToFloat(a.BigValue(), t)
	case t.Kind == store.FloatType:
		converted, _ := builtin.ConvertFloat(a, t)
		return unlessNewNaN(converted, math.IsNaN(builtin.FloatValue(a)))
	case !t.IsIntOrIndex():
		return nil
	case a.Kind == store.IntegerAttr && a.Big == nil:
		if wrapped := ctx.Int(t, a.Int); wrapped.Big == nil && wrapped.Int == a.Int {
			return wrapped
		}
		return nil
	}
	if exact, ok := exactValue(a); ok && exact.IsInt() {
		value, _ := exact.Int(nil)
		if wrapped := ctx.BigInt(t, value); wrapped.BigValue().Cmp(value) == 0 {
			return wrapped
		}
	}
	return nil
}

// unlessNewNaN drops the NaN that a small float type gives for a value outside its range.
func unlessNewNaN(a *store.Attr, wasNaN bool) *store.Attr {
	if math.IsNaN(builtin.FloatValue(a)) && !wasNaN {
		return nil
	}
	return a
}

func intToFloat(value *big.Int, t *store.Type) *store.Attr {
	f, accuracy := new(big.Float).SetInt(value).Float64()
	switch {
	case accuracy == big.Exact || t.Width == 64 || math.IsInf(f, 0) && t.Width < 64:
	case t.Width > 64:
		return nil // an f64 cannot carry the digits that the type has room for
	case math.Float64bits(f)&1 == 0:
		// Rounding to odd first keeps the second rounding from landing on the wrong side of a tie.
		f = math.Nextafter(f, math.Inf(-int(accuracy)))
	}
	return unlessNewNaN(builtin.Float(t, f), false)
}

// exactValue returns the value of a number, unless it is a NaN or has more digits than an f64.
func exactValue(a *store.Attr) (*big.Float, bool) {
	if a.Kind == store.IntegerAttr {
		return new(big.Float).SetInt(a.BigValue()), true
	}
	wide, exact := builtin.ConvertFloat(a, a.Context().F64)
	if value := builtin.FloatValue(wide); exact && !math.IsNaN(value) {
		return big.NewFloat(value), true
	}
	return nil, false
}

func castEach(c *native.Call, elems []*store.Attr, t *store.Type) (cast []*store.Attr, ok bool) {
	cast = make([]*store.Attr, len(elems))
	for i, elem := range elems {
		if cast[i], ok = castNumber(c, elem, t); !ok {
			return nil, false
		}
	}
	return cast, true
}

func toDenseArray(c *native.Call) bool {
	elems, ok := elementsOf(c, c.Attr(0))
	if ok {
		elems, ok = castEach(c, elems, c.Type(1))
	}
	if !ok {
		return false
	}
	array, err := builtin.DenseArray(c.Type(1), elems)
	return c.Check(err) && c.ReturnAttr(array)
}

func toDense(c *native.Call) bool {
	a, t := c.Attr(0), c.Type(1)
	if !t.HasStaticShape() {
		return c.Failf("expected a type with a static shape, but found '%s'", t)
	}
	elems, ok := []*store.Attr{a}, true
	switch {
	case isNumber(a):
		elems = elems[:min(1, t.NumElements())]
	case !isSequence(c, a):
		return false
	case int64(a.Len()) != t.NumElements():
		return c.Failf("expected %d elements for '%s', but found %d", t.NumElements(), t, a.Len())
	case a.Splat:
		elems[0] = builtin.Element(a, 0)
	default:
		elems, ok = elementsOf(c, a)
	}
	if ok {
		elems, ok = castEach(c, elems, t.Elem)
	}
	if !ok {
		return false
	}
	dense, err := builtin.Dense(t, elems)
	return c.Check(err) && c.ReturnAttr(dense)
}
