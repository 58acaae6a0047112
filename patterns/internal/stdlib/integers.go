package stdlib

import (
	"fmt"
	"math/big"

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
	add := func(name string, run function) {
		l.query(name, func(c *native.Call) bool {
			return haveOneType(c, c.Attr(0), c.Attr(1)) && isComputable(c, c.Attr(0)) && run(c)
		}, anAttr, anAttr, anAttr)
	}
	for name, operation := range map[string]func(z, x, y *big.Int) *big.Int{
		"wrapAdd": (*big.Int).Add, "wrapSub": (*big.Int).Sub, "wrapMul": (*big.Int).Mul,
		"bitAnd": (*big.Int).And, "bitOr": (*big.Int).Or, "bitXor": (*big.Int).Xor,
	} {
		add(name, func(c *native.Call) bool {
			return returnWrapped(c, operation(new(big.Int), c.Attr(0).BigValue(), c.Attr(1).BigValue()))
		})
	}
	add("divSigned", signedDivision((*big.Int).Quo))
	add("remSigned", signedDivision((*big.Int).Rem))
	add("shiftLeft", shift((*big.Int).Lsh, unsignedValue))
	add("shiftRightSigned", shift((*big.Int).Rsh, signedValue))
	add("shiftRightUnsigned", shift((*big.Int).Rsh, unsignedValue))
}

func returnWrapped(c *native.Call, value *big.Int) bool {
	return c.ReturnAttr(c.Context().BigInt(c.Attr(0).Type, value))
}

func signedDivision(operation func(z, x, y *big.Int) *big.Int) function {
	return func(c *native.Call) bool {
		x, y := signedValue(c.Attr(0)), signedValue(c.Attr(1))
		if y.Sign() == 0 {
			return c.Failf("it divides by zero")
		}
		// The least value over -1 is undefined for the remainder too.
		if quotient := new(big.Int).Quo(x, y); quotient.Sign() > 0 && quotient.BitLen() == c.Attr(0).Type.BitWidth() {
			return c.Failf("dividing %s by -1 overflows", c.Attr(0))
		}
		return returnWrapped(c, operation(new(big.Int), x, y))
	}
}

func shift(operation func(z, x *big.Int, n uint) *big.Int, read func(*store.Attr) *big.Int) function {
	return func(c *native.Call) bool {
		amount, width := unsignedValue(c.Attr(1)), c.Attr(0).Type.BitWidth()
		if !amount.IsInt64() || amount.Int64() >= int64(width) {
			return c.Failf("a shift by %s is past the width of %d", amount, width)
		}
		return returnWrapped(c, operation(new(big.Int), read(c.Attr(0)), uint(amount.Int64())))
	}
}
