package stdlib

import (
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An operator is one of + - * / %, for each sort of number.
type operator struct {
	eval.Function
	// exact tells whether a tiny float result lost anything. It is nil if the operator never does.
	exact func(z, x, y *big.Rat) *big.Rat
}

// integer sets z to the result, however large that is. It fails on a division by zero.
func (op operator) integer(z, x, y *big.Int) bool { return op.Int(z, x, y, math.MaxInt) }

func (l library) addOperators() {
	operators := map[string]operator{
		pattern.Add: {eval.Add, nil},
		pattern.Sub: {eval.Sub, nil},
		pattern.Mul: {eval.Mul, (*big.Rat).Mul},
		pattern.Div: {eval.Div, (*big.Rat).Quo},
		pattern.Mod: {eval.Rem, nil},
	}
	l.query("sum", operators[pattern.Add].reduce(0), anAttr, anAttr)
	l.query("prefixSums", operators[pattern.Add].accumulate, anAttr, anAttr)
	l.query("product", operators[pattern.Mul].reduce(1), anAttr, anAttr)
	for _, section := range []string{"Constraint", "Rewrite"} {
		for name, op := range operators {
			l.query(name+section, op.apply, anAttr, anAttr, anAttr)
		}
		l.query(pattern.Log2+section, unary(intLog2, floatLog2), anAttr, anAttr)
		l.query(pattern.Exp2+section, unary(intExp2, floatExp2), anAttr, anAttr)
		l.query(pattern.Abs+section, unary(intAbs, floatAbs), anAttr, anAttr)
	}
}

// applyToNumbers sets the call's result.
func (op operator) applyToNumbers(c *native.Call, a, b *store.Attr) bool {
	switch {
	case !haveOneType(c, a, b):
		return false
	case a.Kind == store.FloatAttr:
		return isComputableFloat(c, a.Type) && op.applyToFloats(c, a, b)
	case !isComputable(c, a):
		return false
	}
	result := new(big.Int)
	if !op.integer(result, a.BigValue(), b.BigValue()) {
		return c.Failf("it divides by zero")
	}
	return returnIfFits(c, a.Type, result)
}

// leastNormal returns the least positive normal number of a type that the operators take, and 0 for any other.
func leastNormal(t *store.Type) float64 {
	switch t.Name {
	case "f16":
		return 0x1p-14
	case "bf16", "f32":
		return 0x1p-126
	case "f64":
		return 0x1p-1022
	}
	return 0
}

func isComputableFloat(c *native.Call, t *store.Type) bool {
	return leastNormal(t) != 0 || c.Failf("expected f16, bf16, f32 or f64, but found '%s'", t)
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// applyToFloats computes in f64, which has over twice the digits of the narrower types, so rounding twice is harmless.
func (op operator) applyToFloats(c *native.Call, a, b *store.Attr) bool {
	t, x, y := a.Type, builtin.FloatValue(a), builtin.FloatValue(b)
	result := builtin.Float(t, op.Real(x, y))
	switch z := builtin.FloatValue(result); {
	case math.IsNaN(z) && (!math.IsNaN(x) && !math.IsNaN(y) || isSignalling(a) || isSignalling(b)):
		return c.Failf("the operation is invalid on %s and %s", a, b)
	case !isFinite(x) || !isFinite(y):
	case math.IsInf(z, 0) && y == 0:
		return c.Failf("it divides by zero")
	case math.IsInf(z, 0):
		return c.Failf("the result is too large for '%s'", t)
	case op.exact != nil && math.Abs(z) < leastNormal(t):
		rational := func(f float64) *big.Rat { return new(big.Rat).SetFloat64(f) }
		if op.exact(new(big.Rat), rational(x), rational(y)).Cmp(rational(z)) != 0 {
			return c.Failf("the result is too small for '%s'", t)
		}
	}
	return c.ReturnAttr(result)
}

func isSignalling(a *store.Attr) bool {
	_, fractionBits := apfloat.ByName(a.Type.Name).Fields()
	return math.IsNaN(builtin.FloatValue(a)) && a.Int>>(fractionBits-1)&1 == 0
}

func unary(onInteger, onFloat func(*native.Call, *store.Attr) bool) function {
	return func(c *native.Call) bool {
		a := c.Attr(0)
		if a.Kind == store.FloatAttr {
			return isComputableFloat(c, a.Type) && onFloat(c, a)
		}
		return isComputable(c, a) && onInteger(c, a)
	}
}

func intLog2(c *native.Call, a *store.Attr) bool {
	if bit := soleBit(a); bit >= 0 {
		return returnIfFits(c, a.Type, big.NewInt(int64(bit)))
	}
	return wanted(c, "a power of two", a)
}

func intExp2(c *native.Call, a *store.Attr) bool {
	exponent := a.BigValue()
	if exponent.Sign() < 0 || exponent.Cmp(big.NewInt(int64(a.Type.BitWidth()))) >= 0 {
		return c.Failf("2 to the power of %s does not fit in '%s'", exponent, a.Type)
	}
	return returnIfFits(c, a.Type, powerOfTwo(int(exponent.Int64())))
}

func intAbs(c *native.Call, a *store.Attr) bool {
	magnitude := new(big.Int).Abs(a.BigValue())
	if a.Type.Kind == store.IntegerType && a.Type.Sign == store.Signless {
		return returnWrapped(c, magnitude)
	}
	return returnIfFits(c, a.Type, magnitude)
}

func floatLog2(c *native.Call, a *store.Attr) bool {
	x := builtin.FloatValue(a)
	if x <= 0 {
		return wanted(c, "a number above zero", a)
	}
	if 1 < x && x < 2 { // where math.Log2 loses digits, by adding 1 to nearly -1
		return c.ReturnAttr(builtin.Float(a.Type, math.Log(x)/math.Ln2))
	}
	return c.ReturnAttr(builtin.Float(a.Type, math.Log2(x)))
}

func floatExp2(c *native.Call, a *store.Attr) bool {
	result := builtin.Float(a.Type, math.Exp2(builtin.FloatValue(a)))
	if z := builtin.FloatValue(result); !isFinite(z) || z < leastNormal(a.Type) {
		return c.Failf("2 to the power of %s is not a normal number", a)
	}
	return c.ReturnAttr(result)
}

func floatAbs(c *native.Call, a *store.Attr) bool {
	return c.ReturnAttr(c.Context().FloatBits(a.Type, uint64(a.Int)&^(1<<(a.Type.Width-1))))
}
