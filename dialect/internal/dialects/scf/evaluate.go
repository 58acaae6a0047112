package scf

import (
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// Evaluators says what scf.if and scf.for mean.
func Evaluators() common.Evaluators {
	return common.Evaluators{
		"if":  {Run: func(c *eval.Call) []eval.Value { return c.Region(int(1 - c.Int(c.Args[0]))) }},
		"for": {Run: evaluateFor},
	}
}

func evaluateFor(c *eval.Call) []eval.Value {
	counter, step, carried := c.Args[0], c.Args[2], c.Args[numBounds:]
	for range countTurns(c) {
		carried = c.Region(0, append([]eval.Value{counter}, carried...)...)
		counter = c.Apply(eval.Add, counter, step)
	}
	return carried
}

func countTurns(c *eval.Call) int64 {
	sign := packed.Sign(!c.IsSet("unsignedCmp"))
	var from, to, step, turns big.Int
	for i, bound := range []*big.Int{&from, &to, &step} {
		c.Require(!c.Args[i].HasPoison())
		c.Args[i].ReadBigInt(bound, 0, sign)
	}
	c.Require(step.Sign() > 0)
	if from.Cmp(&to) >= 0 {
		return 0
	}
	turns.Neg(turns.Div(turns.Sub(&from, &to), &step))
	c.Afford(turns.IsInt64())
	c.Repeat(turns.Int64())
	// A lowered loop would go on if its counter wrapped.
	c.Support(packed.Fits(from.Add(&from, step.Mul(&step, &turns)), c.Args[0].Elem.BitWidth(), sign))
	return turns.Int64()
}
