package stdlib

import (
	"errors"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// The budget of one evaluation is a base, which is about a second and some hundreds of megabytes, and a share for the operands.
const (
	baseSteps, stepsPerOperand       = 1 << 30, 1 << 10
	baseElements, elementsPerOperand = 1 << 24, 4
)

// alwaysFolded is the number of elements up to which a result is folded even if its operands are smaller.
const alwaysFolded = 1 << 16

// roomForSplats holds what an op on splats may need on its way to a splat, such as a row of a product or a list of indices.
const roomForSplats = 1 << 20

func (l library) addEvaluation() {
	l.query("evaluate", func(c *native.Call) bool { return evaluate(c, false) }, anAttr, anOp)
	l.query("foldedValues", func(c *native.Call) bool { return evaluate(c, true) }, anAttr, anOp)
	l.action("constantsFor", constantsFor, aValueRange, anOp, anAttr)
}

// evaluate returns the value of each result. If it folds, they must be fit to stand as constants.
func evaluate(c *native.Call, folds bool) bool {
	op := c.Op(0)
	if !isWorthCompiling(c, op, folds) {
		return false
	}
	program, err := eval.Compile([]store.Op{op}, op.Results().AppendTo(nil))
	if err != nil {
		return c.Check(err)
	}
	if len(program.Inputs) > 0 {
		return c.Failf("'%s' takes a value that is not a known constant", op.Name().Text)
	}
	var stored, written int64 // elements in memory, and in the file
	var sources []*store.Attr
	for _, constant := range program.Constants {
		count := constant.Value.Stored()
		stored += int64(count)
		if constant.Attr.Kind == store.SparseAttr {
			count = constant.Attr.Elems[1].Len()
		}
		written += int64(count)
		sources = append(sources, constant.Attr)
	}
	machine := eval.Machine{Context: c.RunContext(), Steps: baseSteps + stepsPerOperand*stored, MaxElements: baseElements + elementsPerOperand*stored}
	// A large result is only folded if it is a splat, and finding out that it is none must not take its room.
	largest := max(alwaysFolded, written)
	mustBeSplat := folds && slices.ContainsFunc(op.Results().Types(), func(t *store.Type) bool { return t.NumElements() > largest })
	if mustBeSplat {
		machine.MaxElements = max(largest, stored)
		if stored > 0 && stored == int64(len(program.Constants)) {
			machine.MaxElements = roomForSplats
		}
	}

	values, err := machine.Run(program, nil)
	switch {
	case errors.Is(err, eval.ErrTooLarge) && mustBeSplat:
		return c.Failf("the result of '%s' would be much larger than its operands", op.Name().Text)
	case errors.Is(err, eval.ErrTooLarge):
		return c.Undecidedf(op, "evaluating '%s' takes more time or memory than is allowed", op.Name().Text)
	case errors.Is(err, eval.ErrUndefined) || errors.Is(err, eval.ErrUnknown):
		return c.Check(err)
	case err != nil:
		return c.Abort(err)
	}
	if slices.ContainsFunc(values, eval.Value.HasPoison) {
		return c.Failf("the result is poison, or the implementation's choice")
	}
	if folds && slices.ContainsFunc(values, func(v eval.Value) bool { return int64(v.Stored()) > largest }) {
		return c.Failf("the result of '%s' would be much larger than its operands", op.Name().Text)
	}
	attrs := make([]*store.Attr, len(values))
	for i, v := range values {
		attrs[i] = v.AsAttr(op.Result(i).Type(), sources...)
	}
	return c.ReturnAttr(c.Context().Array(attrs...))
}

// isWorthCompiling makes the quick checks, which most ops fail.
func isWorthCompiling(c *native.Call, op store.Op, folds bool) bool {
	if folds && (op.NumResults() == 0 || op.Constant() != nil) {
		return c.Failf("'%s' has no results, or is a constant already", op.Name().Text)
	}
	for _, operand := range op.Operands().All() {
		if definer := operand.Definer(); !definer.Exists() || definer.Constant() == nil {
			return c.Failf("an operand of '%s' is not a constant", op.Name().Text)
		}
	}
	if folds && op.NumResults() > 1 && shardingsOf(op) != c.Context().EmptyDict {
		return c.Failf("'%s' has one sharding for several results, which no constant could keep", op.Name().Text)
	}
	for _, result := range op.Results().All() {
		if folds && eval.DialectsOf(c.Context()).ConstantOp(op.Name(), result.Type()) == "" {
			return c.Failf("no constant op gives a '%s'", result.Type())
		}
	}
	return true
}

// shardingsOf returns the attributes that say how the results of op are spread over devices.
// Unlike other discardable ones, they are as true of a constant.
func shardingsOf(op store.Op) *store.Attr {
	shardings := op.Context().EmptyDict
	for _, entry := range op.Attrs().Entries {
		if strings.HasSuffix(entry.Name, ".sharding") {
			shardings = shardings.With(entry.Name, entry.Value)
		}
	}
	return shardings
}

func constantsFor(c *native.Call) bool {
	op, values, ctx := c.Op(0), c.Attr(1), c.Context()
	if values.Kind != store.ArrayAttr || len(values.Elems) != op.NumResults() {
		return wanted(c, "an array with a value for each result", values)
	}
	attrs := ctx.EmptyDict
	if op.NumResults() == 1 {
		attrs = shardingsOf(op)
	}
	var results []store.Value
	for i, value := range values.Elems {
		t := op.Result(i).Type()
		name := eval.DialectsOf(ctx).ConstantOp(op.Name(), t)
		if name == "" {
			return c.Failf("no constant op gives a '%s'", t)
		}
		state := store.OpState{Name: ctx.OpName(name), Types: []*store.Type{t}, Attrs: attrs.With("value", value)}
		constant, err := c.Builder().Create(&state, false)
		if err != nil {
			return c.Check(err)
		}
		results = append(results, constant.Result(0))
	}
	return c.ReturnValues(results)
}
