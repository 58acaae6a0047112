package constraint

import (
	"math/bits"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// spareBits returns how many of an integer's 64 bits its attribute does not have.
func spareBits(x value) int {
	if x.a == nil {
		return 0
	}
	return min(max(64-x.a.Type.BitWidth(), 0), 63)
}

func integerOf(x value) value {
	if x.kind == isAttr {
		x = heldValue(x.a)
	}
	if x.kind != isInt {
		return value{}
	}
	return x
}

func signExtend(x value) value {
	x = integerOf(x)
	if x.kind != isInt {
		return x
	}
	return ofInt(x.n << spareBits(x) >> spareBits(x))
}

func zeroExtend(x value) value {
	x = integerOf(x)
	if x.kind != isInt {
		return x
	}
	return ofInt(int64(uint64(x.n) << spareBits(x) >> spareBits(x)))
}

func testInt(x value, test func(int64) bool) value {
	if x.kind != isInt {
		return value{}
	}
	return ofBool(test(x.n))
}

func numberQuery(name string) func(value) value {
	switch name {
	case "getInt", "getSInt", "getSExtValue":
		return signExtend
	case "getUInt", "getZExtValue":
		return zeroExtend
	case "isZero":
		return func(x value) value { return testInt(x, func(n int64) bool { return n == 0 }) }
	case "isNegative":
		return func(x value) value { return testInt(signExtend(x), func(n int64) bool { return n < 0 }) }
	case "isNonNegative":
		return func(x value) value { return testInt(signExtend(x), func(n int64) bool { return n >= 0 }) }
	case "isStrictlyPositive":
		return func(x value) value { return testInt(signExtend(x), func(n int64) bool { return n > 0 }) }
	case "isPowerOf2":
		return func(x value) value {
			return testInt(zeroExtend(x), func(n int64) bool { return bits.OnesCount64(uint64(n)) == 1 })
		}
	case "isDynamic":
		return func(x value) value { return testInt(x, func(n int64) bool { return n == store.Dynamic }) }
	}
	return nil
}
