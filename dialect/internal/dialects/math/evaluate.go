// Package math holds what the math dialect keeps in code and not in its definitions.
package math

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// Evaluators says what the dialect's ops mean.
func Evaluators() common.Evaluators {
	bits := func(f eval.Function) eval.Evaluator { return eval.Elementwise(common.ApplyingAs(packed.Unsigned, f)) }
	unary := func(kernel func(*eval.Call, eval.Value) eval.Value) eval.Evaluator {
		return common.FloatOp(common.OfOperand(kernel))
	}
	evaluators := common.Evaluators{
		"ctlz": bits(eval.LeadingZeros), "cttz": bits(eval.TrailingZeros), "ctpop": bits(eval.Ones),
		"ipowi": eval.Elementwise(common.ApplyingAs(packed.Signed, eval.Pow.Failing(eval.Trap))),
		"absi":  unary((*eval.Call).Abs), "absf": unary((*eval.Call).Abs),
		"isnan": unary((*eval.Call).IsNaN), "isinf": unary((*eval.Call).IsInf), "isfinite": unary((*eval.Call).IsFinite), "isnormal": unary(isNormal),
		"copysign": common.FloatOp(func(c *eval.Call) eval.Value { return c.CopySign(c.Args[0], c.Args[1]) }),
		"fma":      common.FloatOp(func(c *eval.Call) eval.Value { return c.FMA(c.Args[0], c.Args[1], c.Args[2]) }),
		"clampf":   common.FloatOp(clamp),
		"fpowi":    common.FloatOp(powerOfInt),
		"sincos": {IsElementwise: true, Run: func(c *eval.Call) []eval.Value {
			return []eval.Value{common.UnderFastMath(c, c.Apply(eval.Sin, c.Args...)), common.UnderFastMath(c, c.Apply(eval.Cos, c.Args...))}
		}},
	}
	for name, f := range map[string]eval.Function{
		"ceil": eval.Ceil, "floor": eval.Floor, "trunc": eval.Trunc, "round": eval.RoundAway, "roundeven": eval.RoundToEven,
		"sqrt": eval.Sqrt, "rsqrt": eval.Rsqrt, "cbrt": eval.Cbrt, "powf": eval.Pow, "erf": eval.Erf, "erfc": eval.Erfc,
		"exp": eval.Exp, "exp2": eval.Exp2, "expm1": eval.Expm1,
		"log": eval.Log, "log2": eval.Logarithm(2), "log10": eval.Logarithm(10), "log1p": eval.Log1p,
		"sin": eval.Sin, "cos": eval.Cos, "tan": eval.Tan, "asin": eval.Asin, "acos": eval.Acos, "atan": eval.Atan, "atan2": eval.Atan2,
		"sinh": eval.Sinh, "cosh": eval.Cosh, "tanh": eval.Tanh, "asinh": eval.Asinh, "acosh": eval.Acosh, "atanh": eval.Atanh,
	} {
		evaluators[name] = common.FloatOp(common.Applying(f))
	}
	return evaluators
}

func isNormal(c *eval.Call, x eval.Value) eval.Value {
	least := c.New(x.Elem)
	least.SetFloatBits(0, x.Format().SmallestNormal())
	return c.Apply(eval.And, c.IsFinite(x), c.Compare(c.Abs(x), eval.Greater|eval.Equal, least))
}

func clamp(c *eval.Call) eval.Value {
	x, low, high := c.Args[0], c.Args[1], c.Args[2]
	return c.Mark(c.Apply(eval.Max, c.Apply(eval.Min, x, high), low), c.Compare(low, eval.Greater, high), eval.Unspecified)
}

// powerOfInt takes the sign from the exponent's last bit, which a float64 may not have room for.
func powerOfInt(c *eval.Call) eval.Value {
	x, n, f64 := c.Args[0], c.Args[1], c.Store().F64
	c.Support(!x.IsWide())
	size := c.Cast(c.Apply(eval.Pow, c.Cast(c.Abs(x), f64), c.Convert(n, f64, packed.Signed, packed.Signed)), x.Elem)
	return c.Select(c.Convert(n, c.Store().I1, packed.Signed, packed.Signed), c.CopySign(size, x), size)
}
