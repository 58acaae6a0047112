package stdlib

import (
	"fmt"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// maxComputedWidth keeps a product of two literals from taking minutes.
const maxComputedWidth = 1 << 16

func isComputable(c *native.Call, a *store.Attr) bool {
	if a.Kind != store.IntegerAttr {
		return wanted(c, "an integer", a)
	}
	return a.Type.BitWidth() <= maxComputedWidth ||
		c.Abort(fmt.Errorf("'%s' is wider than %d bits, which is the limit for computing", a.Type, maxComputedWidth))
}

func haveOneType(c *native.Call, a, b *store.Attr) bool {
	return isNumber(a) && isNumber(b) && a.Type == b.Type || c.Failf("expected two numbers of one type, but found %s and %s", a, b)
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func unsignedValue(a *store.Attr) *big.Int {
	value := a.BigValue()
	if value.Sign() < 0 {
		value.Add(value, powerOfTwo(a.Type.BitWidth()))
	}
	return value
}

func signedValue(a *store.Attr) *big.Int {
	value, width := a.BigValue(), a.Type.BitWidth()
	if value.Sign() > 0 && value.BitLen() == width {
		value.Sub(value, powerOfTwo(width))
	}
	return value
}

// returnIfFits returns value as a t, unless that would wrap it.
func returnIfFits(c *native.Call, t *store.Type, value *big.Int) bool {
	result := c.Context().BigInt(t, value)
	if result.BigValue().Cmp(value) != 0 {
		return c.Failf("the result %s does not fit in '%s'", value, t)
	}
	return c.ReturnAttr(result)
}

// soleBit returns the position of the only bit that is set, or -1.
func soleBit(a *store.Attr) int {
	value := unsignedValue(a)
	if top := value.BitLen() - 1; top == int(value.TrailingZeroBits()) {
		return top
	}
	return -1
}

// addBitOperations adds the natives that compute as the arith dialect does.
func (l library) addBitOperations() {
	l.condition("isPowerOfTwo", func(c *native.Call) bool { return isComputable(c, c.Attr(0)) && soleBit(c.Attr(0)) >= 0 }, anAttr)
	for name, f := range map[string]eval.Function{
		"wrapAdd": eval.Add, "wrapSub": eval.Sub, "wrapMul": eval.Mul, "bitAnd": eval.And, "bitOr": eval.Or, "bitXor": eval.Xor,
	} {
		l.addWrapping(name, f, signedValue, nil)
	}
	l.addWrapping("divSigned", eval.Div, signedValue, failDivision)
	l.addWrapping("remSigned", eval.Rem, signedValue, failDivision)
	l.addWrapping("shiftLeft", eval.ShiftLeft, unsignedValue, failShift)
	l.addWrapping("shiftRightSigned", eval.ShiftRight, signedValue, failShift)
	l.addWrapping("shiftRightUnsigned", eval.ShiftRight, unsignedValue, failShift)
}

// addWrapping adds a native that computes f on two integers. fail gives the reason where f has no value, if it ever lacks one.
func (l library) addWrapping(name string, f eval.Function, read func(*store.Attr) *big.Int, fail function) {
	l.query(name, func(c *native.Call) bool {
		a, b := c.Attr(0), c.Attr(1)
		if !haveOneType(c, a, b) || !isComputable(c, a) {
			return false
		}
		result := new(big.Int)
		if !f.Int(result, read(a), read(b), a.Type.BitWidth()) {
			return fail(c)
		}
		return returnWrapped(c, result)
	}, anAttr, anAttr, anAttr)
}

func returnWrapped(c *native.Call, value *big.Int) bool {
	return c.ReturnAttr(c.Context().BigInt(c.Attr(0).Type, value))
}

func failDivision(c *native.Call) bool {
	if isZero(c.Attr(1)) {
		return c.Failf("it divides by zero")
	}
	return c.Failf("dividing %s by -1 overflows", c.Attr(0))
}

func failShift(c *native.Call) bool {
	return c.Failf("a shift by %s is past the width of %d", unsignedValue(c.Attr(1)), c.Attr(0).Type.BitWidth())
}
