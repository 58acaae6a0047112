package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Evaluators holds the evaluators of a dialect's ops, by their names without its prefix.
type Evaluators map[string]eval.Evaluator

// Applying returns what computes f on the operands of an op.
func Applying(f eval.Function) func(*eval.Call) eval.Value {
	return func(c *eval.Call) eval.Value { return c.Apply(f, c.Args...) }
}

// ApplyingAs is like Applying, for integers that the op reads with that sign.
func ApplyingAs(sign packed.Sign, f eval.Function) func(*eval.Call) eval.Value {
	return func(c *eval.Call) eval.Value { return c.ApplyAs(sign, f, c.Args...) }
}

// OfOperand returns what gives a kernel the one operand of an op.
func OfOperand(kernel func(*eval.Call, eval.Value) eval.Value) func(*eval.Call) eval.Value {
	return func(c *eval.Call) eval.Value { return kernel(c, c.Args[0]) }
}

// CompareInts applies a predicate of arith.cmpi or index.cmp, which number theirs alike.
func CompareInts(c *eval.Call, predicate int64, x, y eval.Value) eval.Value {
	const firstUnsigned = 6
	const less, equal, greater = eval.Less, eval.Equal, eval.Greater
	orders := [...]eval.Orders{equal, eval.Unequal, less, less | equal, greater, greater | equal, less, less | equal, greater, greater | equal}
	c.Support(0 <= predicate && predicate < int64(len(orders)))
	return c.CompareAs(predicate < firstUnsigned, x, orders[predicate], y)
}

// FloatOp returns the evaluator of an elementwise op whose fastmath flags can make poison of NaNs and infinities.
func FloatOp(run func(*eval.Call) eval.Value) eval.Evaluator {
	return eval.Elementwise(func(c *eval.Call) eval.Value { return UnderFastMath(c, run(c)) })
}

// UnderFastMath returns an op's result, with poison where it or an operand is what the op's flags rule out.
func UnderFastMath(c *eval.Call, result eval.Value) eval.Value {
	flags := eval.FastMathOf(c.Attrs())
	if flags&(eval.NoNaNs|eval.NoInfinities) == 0 {
		return result
	}
	for _, v := range append([]eval.Value{result}, c.Args...) {
		if v.Elem.Kind == store.FloatType && flags&eval.NoNaNs != 0 {
			result = c.Mark(result, c.IsNaN(v), eval.Poison)
		}
		if v.Elem.Kind == store.FloatType && flags&eval.NoInfinities != 0 {
			result = c.Mark(result, c.IsInf(v), eval.Poison)
		}
	}
	return result
}
