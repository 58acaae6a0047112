package stdlib

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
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

// adapt gives a bare number the type of other, or of its elements, where it fits. Otherwise it leaves it as it is.
func adapt(number, other *store.Attr) *store.Attr {
	switch {
	case !isNumber(number) || other == nil:
		return number
	case isNumber(other):
		return adaptTo(number, other.Type)
	case other.ElemType() != nil:
		return adaptTo(number, other.ElemType())
	case other.Kind != store.ArrayAttr || len(other.Elems) == 0:
		return number
	}
	// The elements of an array may differ in type. A search must find the number under any of them.
	var adapted *store.Attr
	for _, elem := range other.Elems {
		if !isNumber(elem) {
			continue
		}
		if adapted == nil || adapted.Type != elem.Type {
			adapted = adaptTo(number, elem.Type)
		}
		if attrsEqual(adapted, elem) {
			break
		}
	}
	return cmp.Or(adapted, number)
}

func adaptTo(number *store.Attr, t *store.Type) *store.Attr {
	if number.Kind == store.IntegerAttr && t.IsIntOrIndex() {
		return cmp.Or(convert(number, t), number)
	}
	value, ok := packed.Of(number)
	if !ok || t.Kind != store.FloatType || t == number.Type {
		return number
	}
	fits := true
	adapted := packed.Conversion{To: t, FromSign: packed.SignOf(number.Type), OutOfRange: func(int) { fits = false }}.Apply(value).Element(0)
	if !fits || isZero(adapted) != isZero(number) {
		return number
	}
	return adapted
}

func castAttr(c *native.Call) bool {
	a, t := c.Attr(0), c.Type(1)
	if a.Kind == store.DenseAttr || a.Kind == store.DenseResourceAttr {
		if !t.IsShaped() {
			t = a.Type.WithElem(t)
		}
		return c.Check(builtin.CheckType(t)) && returnDense(c, a, t)
	}
	cast, ok := castNumber(c, a, t)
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
	if a.Type == t {
		return a
	}
	if a.Kind == store.IntegerAttr && a.Big == nil && t.IsIntOrIndex() {
		if wrapped := t.Context().Int(t, a.Int); wrapped.Big == nil && wrapped.Int == a.Int {
			return wrapped
		}
		return nil
	}
	number, ok := packed.Of(a)
	if !ok {
		return nil
	}
	cast, err := packed.Cast(number, t)
	if err != nil {
		return nil
	}
	return cast.Element(0)
}

func castEach(c *native.Call, elems []*store.Attr, t *store.Type) (cast []*store.Attr, ok bool) {
	cast = make([]*store.Attr, len(elems))
	for i, elem := range elems {
		cast[i], ok = castNumber(c, elem, t)
		if !ok {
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

func toDense(c *native.Call) bool { return returnDense(c, c.Attr(0), c.Type(1)) }

// returnDense returns a number or a sequence as elements of the type t.
func returnDense(c *native.Call, a *store.Attr, t *store.Type) bool {
	if !t.HasStaticShape() {
		return c.Failf("expected a type with a static shape, but found '%s'", t)
	}
	elems := []*store.Attr{a}[:min(1, t.NumElements())]
	if !isNumber(a) {
		sequence, ok := sequenceOf(c, a)
		if !ok {
			return false
		}
		if int64(sequence.Len()) != t.NumElements() {
			return c.Failf("expected %d elements for '%s', but found %d", t.NumElements(), t, sequence.Len())
		}
		if numbers, ok := packed.Of(sequence); ok {
			cast, err := packed.Cast(numbers, t.Elem)
			return c.Check(err) && c.ReturnAttr(cast.Attr(t, a))
		}
		elems = sequence.Elems
	}
	elems, ok := castEach(c, elems, t.Elem)
	if !ok {
		return false
	}
	dense, err := builtin.Dense(t, elems)
	return c.Check(err) && c.ReturnAttr(dense)
}
