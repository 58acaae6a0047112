package linalg

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// multiplications holds the op that multiplies in a contraction, by the one that adds.
var multiplications = map[string]string{
	"arith.addf":  "arith.mulf",
	"arith.addi":  "arith.muli",
	"arith.ori":   "arith.andi",
	"complex.add": "complex.mul",
}

// checkContraction checks that the body of an op such as linalg.matmul still adds the product of its inputs to its output.
// Patterns reach that body although custom syntax does not show it.
func checkContraction(op store.Op) error {
	body := op.Region(0).Entry()
	if yielded := body.Last().Operands(); body.NumArgs() == 3 && yielded.Len() == 1 && addsProduct(yielded.At(0), body.Args()) {
		return nil
	}
	return fmt.Errorf("expected its body to add the product of the inputs to the output; "+
		"to keep a pattern out of that body, write 'not isInside(root, \"%s\");' in it", op.Name().Text)
}

func addsProduct(yielded store.Value, args store.Range) bool {
	add, product, output := binaryOpOf(beforeCasts(yielded))
	if product == args.At(2) {
		product, output = output, product
	}
	multiply, x, y := binaryOpOf(product)
	if x == args.At(1) {
		x, y = y, x
	}
	return multiply != "" && multiply == multiplications[add] && x == args.At(0) && y == args.At(1) && output == args.At(2)
}

// binaryOpOf returns the name and the uncast operands of the op that defines v, or zeros unless it has two operands.
func binaryOpOf(v store.Value) (name string, x, y store.Value) {
	if !v.Exists() {
		return
	}
	if op := v.Definer(); op.Exists() && op.NumOperands() == 2 {
		return op.Name().Text, beforeCasts(op.Operand(0)), beforeCasts(op.Operand(1))
	}
	return
}

// beforeCasts follows v back through ops with one operand and no effects. Like upstream, it takes any such op for a cast.
func beforeCasts(v store.Value) store.Value {
	for op := v.Definer(); op.Exists() && isCast(op); op = v.Definer() {
		v = op.Operand(0)
	}
	return v
}

func isCast(op store.Op) bool {
	if op.NumOperands() != 1 || op.Def() == nil || op.Def().Effects != 0 {
		return false
	}
	source := op.Operand(0).Definer()
	// Dominance is checked later, so a cycle must end here.
	return !source.Exists() || source.Block() == op.Block() && source.IsBefore(op)
}
