package constraint

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// binaryFunction returns the function of two arguments with that name, or nil.
func binaryFunction(name string) func(x, y value) value {
	switch name {
	case "isa":
		return isa
	case "as":
		return func(x, _ value) value { return x }
	case "eq":
		return equal
	case "ne":
		return func(x, y value) value { return negate(equal(x, y)) }
	case "implements":
		return implements
	case "isCase":
		return isCase
	case "isInteger":
		return func(x, y value) value { return withWidth(x, y, x.t != nil && x.t.Kind == store.IntegerType) }
	case "isSignlessInteger":
		return func(x, y value) value { return withWidth(x, y, x.t != nil && isInteger(x.t, store.Signless)) }
	case "isSignedInteger":
		return func(x, y value) value { return withWidth(x, y, x.t != nil && isInteger(x.t, store.Signed)) }
	case "isUnsignedInteger":
		return func(x, y value) value { return withWidth(x, y, x.t != nil && isInteger(x.t, store.Unsigned)) }
	case "isFloat":
		return func(x, y value) value { return withWidth(x, y, x.t != nil && x.t.Kind == store.FloatType) }
	case "at":
		return at
	case "getDimSize":
		return func(x, y value) value { return at(shapeOf(x), y) }
	case "is_contained":
		return contains
	case "repeat":
		return func(count, item value) value {
			if count.kind != isInt || count.n < 0 || count.n > maxList {
				return value{}
			}
			return ofList(slices.Repeat([]value{item}, int(count.n)))
		}
	case "bitEnumContainsAny":
		return func(x, y value) value {
			if param := getParam(x, "getValue"); param.kind == isInt {
				x = param
			}
			return onInts(zeroExtend(x), y, func(a, b int64) value { return ofBool(a&b != 0) })
		}
	}
	return arithmetic(name)
}

func withWidth(x, width value, fits bool) value {
	if x.kind != isType || width.kind != isInt {
		return value{}
	}
	return ofBool(fits && int64(x.t.Width) == width.n)
}

func at(x, index value) value {
	if index.kind != isInt {
		return value{}
	}
	return x.item(int(index.n))
}

func contains(items, wanted value) value {
	n, ok := items.length()
	if !ok {
		return value{}
	}
	result := ofBool(false)
	for i := range n {
		switch same := equal(items.item(i), wanted); same.truth() {
		case True:
			return same
		case Unknown:
			result = same
		}
	}
	return result
}

func onInts(x, y value, f func(a, b int64) value) value {
	if x.kind != isInt || y.kind != isInt {
		return value{}
	}
	return f(x.n, y.n)
}

// onExactInts is for operations whose result is unknown if it could overflow, or if a size is dynamic.
func onExactInts(x, y value, f func(a, b int64) int64) value {
	const limit = math.MaxInt32
	if x.kind != isInt || y.kind != isInt || max(x.n, y.n) > limit || min(x.n, y.n) < -limit {
		return value{}
	}
	return ofInt(f(x.n, y.n))
}

func divide(x, y value, f func(a, b int64) int64) value {
	if y.n == 0 {
		return value{}
	}
	return onExactInts(x, y, f)
}

func arithmetic(name string) func(x, y value) value {
	switch name {
	case "lt":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofBool(a < b) }) }
	case "le":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofBool(a <= b) }) }
	case "gt":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofBool(a > b) }) }
	case "ge":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofBool(a >= b) }) }
	case "bitAnd":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofInt(a & b) }) }
	case "bitOr":
		return func(x, y value) value { return onInts(x, y, func(a, b int64) value { return ofInt(a | b) }) }
	case "shiftLeft":
		return func(x, y value) value { return onExactInts(x, y, func(a, b int64) int64 { return a << uint64(b) }) }
	case "add":
		return func(x, y value) value { return onExactInts(x, y, func(a, b int64) int64 { return a + b }) }
	case "sub":
		return func(x, y value) value { return onExactInts(x, y, func(a, b int64) int64 { return a - b }) }
	case "mul":
		return func(x, y value) value { return onExactInts(x, y, func(a, b int64) int64 { return a * b }) }
	case "div":
		return func(x, y value) value { return divide(x, y, func(a, b int64) int64 { return a / b }) }
	case "rem":
		return func(x, y value) value { return divide(x, y, func(a, b int64) int64 { return a % b }) }
	}
	return nil
}
