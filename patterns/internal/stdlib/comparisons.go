package stdlib

import (
	"cmp"
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (l library) addComparisons() {
	l.condition(pattern.Equals, func(c *native.Call) bool { return areComparable(c) && attrsEqual(c.Attr(0), c.Attr(1)) }, anAttr, anAttr).TakesAbsent = true
	l.condition(pattern.Equals, func(c *native.Call) bool { return c.Type(0) == c.Type(1) }, aType, aType)
	l.condition(pattern.Equals, func(c *native.Call) bool { return c.Value(0) == c.Value(1) }, aValue, aValue)
	l.condition(pattern.Equals, func(c *native.Call) bool { return c.Op(0) == c.Op(1) }, anOp, anOp)
	l.condition(pattern.Equals, func(c *native.Call) bool { return c.Region(0) == c.Region(1) }, aRegion, aRegion)
	l.condition(pattern.Equals, func(c *native.Call) bool { return c.Block(0) == c.Block(1) }, aBlock, aBlock)
	l.condition(pattern.Equals, func(c *native.Call) bool { return slices.Equal(c.Types(0), c.Types(1)) }, aTypeRange, aTypeRange)
	l.condition(pattern.Equals, func(c *native.Call) bool { return slices.Equal(c.Values(0), c.Values(1)) }, aValueRange, aValueRange)
	l.condition(pattern.Equals, func(c *native.Call) bool { return slices.Equal(c.Ops(0), c.Ops(1)) }, anOpRange, anOpRange)

	l.condition(pattern.Less, onOrder(func(_ *native.Call, order int) bool { return order < 0 }), anAttr, anAttr)
	l.condition(pattern.LessEqual, onOrder(func(_ *native.Call, order int) bool { return order <= 0 }), anAttr, anAttr)
	l.query("compare", onOrder(returnCount), anAttr, anAttr, anAttr)
	l.condition("isIdentical", func(c *native.Call) bool {
		a, b := c.Attr(0), c.Attr(1)
		return areComparable(c) && (a == b || a.Type == b.Type && a.AsDense() == b.AsDense())
	}, anAttr, anAttr)
}

// areComparable fails if one of two constants of a type was elided, so that they may or may not be equal.
func areComparable(c *native.Call) bool {
	a, b := c.Attr(0), c.Attr(1)
	if a == nil || b == nil || a.Type != b.Type || a == b && a.Text != "__elided__" {
		return true
	}
	return a.AsDense() != nil && b.AsDense() != nil || hasNoData(c)
}

// attrsEqual tests identity, but compares two floats of one type as IEEE does, and a dense_resource by its data.
func attrsEqual(a, b *store.Attr) bool {
	if a != b && (a.IsKind(store.DenseResourceAttr) || b.IsKind(store.DenseResourceAttr)) {
		return a != nil && b != nil && a.Type == b.Type && a.AsDense() != nil && a.AsDense() == b.AsDense()
	}
	if !a.IsKind(store.FloatAttr) || !b.IsKind(store.FloatAttr) || a.Type != b.Type {
		return a == b
	}
	if a == b {
		return !math.IsNaN(builtin.FloatValue(a))
	}
	return isZero(a) && isZero(b)
}

func isZero(a *store.Attr) bool {
	value := builtin.ExactValue(a)
	return value != nil && value.Sign() == 0
}

// onOrder passes to use -1, 0 or 1, as the first number is less than, equal to or greater than the second.
func onOrder(use func(c *native.Call, order int) bool) function {
	return func(c *native.Call) bool {
		a, b := c.Attr(0), c.Attr(1)
		if !isNumber(a) || !isNumber(b) {
			return c.Failf("expected two numbers, but found %s and %s", a, b)
		}
		if a.Kind == store.IntegerAttr && b.Kind == store.IntegerAttr && a.Big == nil && b.Big == nil {
			return use(c, cmp.Compare(a.Int, b.Int))
		}
		x, y := builtin.ExactValue(a), builtin.ExactValue(b)
		if x == nil || y == nil {
			return c.Failf("%s and %s cannot be put in order", a, b)
		}
		return use(c, x.Cmp(y))
	}
}
