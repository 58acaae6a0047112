// Package validate tests a rewrite by running the matched ops, and what they became, on the same inputs.
//
// The inputs come from fixed seeds and the budget is counted in steps, so a verdict depends on the rewrite alone.
package validate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// maxRemembered caps the verdicts that a validator keeps.
const maxRemembered = 1 << 12

// A Validator serves one worker and one module.
type Validator struct {
	ctx       context.Context
	tolerance float64
	samples   map[sampleKey]samples
	// verdicts lets a rewrite that is like an earlier one go without trials, as most do in a model with many layers.
	verdicts map[string]remembered
}

type remembered struct {
	Verdict
	// comparison keeps the attributes alive, so that no others take the IDs in the key.
	comparison *comparison
}

// A Verdict is empty if the rewrite passed.
type Verdict struct {
	// Unchecked says why the rewrite could not be tested.
	Unchecked string
	// Difference gives inputs, and what the two sides make of them.
	Difference string
}

// New returns a validator that allows floats that relative error, which may be 0.
func New(ctx context.Context, tolerance float64) *Validator {
	return &Validator{ctx: ctx, tolerance: tolerance, samples: map[sampleKey]samples{}, verdicts: map[string]remembered{}}
}

// Check runs a rewrite, which edits through editor, and tests what it did. The first matched op is the root.
func (v *Validator) Check(matched []store.Op, editor *store.Editor, rewrite func() error) (Verdict, error) {
	w, err := watch(matched, editor.Listener)
	if err != nil {
		return Verdict{Unchecked: err.Error()}, rewrite()
	}
	allowed := allowanceOf(w.ops, v.tolerance)
	editor.Listener = w
	err = rewrite()
	editor.Listener = w.Listener
	if err != nil {
		return Verdict{}, err
	}
	c, err := w.comparison()
	if err != nil {
		return Verdict{Unchecked: err.Error()}, nil
	}
	c.allowance = allowed

	key := c.key()
	if known, ok := v.verdicts[key]; ok {
		return known.Verdict, nil
	}
	verdict, err := v.test(c)
	if len(v.verdicts) == maxRemembered {
		clear(v.verdicts)
	}
	if err == nil && verdict.Difference == "" {
		v.verdicts[key] = remembered{verdict, c}
	}
	return verdict, err
}

// A comparison holds the two sides of a rewrite.
type comparison struct {
	allowance
	before, after *eval.Program
	// inputs holds, for each input of after, its place among those of before.
	inputs []int
	// outputs holds, for each output of after, the place of the one of before that it must equal.
	outputs []int
	// origins names the result behind each output of before.
	origins []origin
}

// An origin is one of the results of an op with that name.
type origin struct {
	op                string
	index, numResults int
}

func (c *comparison) key() string {
	return fmt.Sprint(len(c.before.Key), c.inputs, c.outputs, c.allowance) + string(c.before.Key) + string(c.after.Key)
}

// inputsOfAfter picks them from those of before.
func (c *comparison) inputsOfAfter(inputs []eval.Value) []eval.Value {
	picked := make([]eval.Value, len(c.inputs))
	for i, place := range c.inputs {
		picked[i] = inputs[place]
	}
	return picked
}

// isElementwise reports whether one run can try many inputs. An empty tensor has no element to stand for.
func (c *comparison) isElementwise() bool {
	return c.before.IsElementwise() && c.after.IsElementwise() &&
		!slices.ContainsFunc(c.before.Inputs, func(in eval.Input) bool { return slices.Contains(in.Type.Shape, 0) })
}

func (v *Validator) test(c *comparison) (Verdict, error) {
	for _, input := range c.before.Inputs {
		if !eval.IsNumeric(input.Type) || input.Type.ElemOrSelf().StorageSize() > maxElemSize {
			return Verdict{Unchecked: fmt.Sprintf("no values can be made up for the type %s", input.Type.Brief())}, nil
		}
	}
	trials, err := v.runTrials(c)
	switch {
	case errors.Is(err, eval.ErrUndefined) && len(c.before.Inputs) == 0:
		return Verdict{}, nil
	case errors.Is(err, eval.ErrUndefined):
		return Verdict{Unchecked: "the matched ops are undefined on every input that was tried"}, nil
	case isInconclusive(err):
		return Verdict{Unchecked: err.Error()}, nil
	case err != nil:
		return Verdict{}, err
	}
	return Verdict{Difference: c.firstDifference(trials)}, nil
}

func isInconclusive(err error) bool {
	return errors.Is(err, eval.ErrUndefined) || errors.Is(err, eval.ErrUnknown) || errors.Is(err, eval.ErrTooLarge)
}
