package validate

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
)

// The budget of one rewrite, in the evaluator's steps. The first trials may be large, and the others share a small sum.
const (
	firstTrials        = 3
	stepsPerFirstTrial = 1 << 28
	stepsOfLaterTrials = 1 << 23
	stepsPerLaterTrial = stepsOfLaterTrials / 8
	// stepsToSetUp and stepsPerInput are what a trial costs besides its ops.
	stepsToSetUp, stepsPerInput = 1 << 10, 16

	maxInputElements = 1 << 22
	maxElements      = 1 << 24
)

// A trial is a run of both sides, on inputs for which the matched ops are defined.
type trial struct {
	inputs []eval.Value
	// wanted and found hold the outputs of the two sides. The replacement has none if its behaviour is undefined.
	wanted, found []eval.Value
	isUndefined   bool

	// A trial with lanes runs elementwise ops on many sets of scalars at once.
	lanes int
	// skipped and trapped tell in which lanes the behaviour of the matched ops, and of the replacement, is undefined.
	skipped, trapped []bool
}

// runTrials returns at least one trial, or else the reason why there is none.
func (v *Validator) runTrials(c *comparison) ([]trial, error) {
	inputs := v.newGenerator(c)
	if c.isElementwise() {
		return v.runLanes(c, inputs)
	}

	var trials []trial
	reason := eval.ErrUndefined
	for n, left := 0, int64(stepsOfLaterTrials); !inputs.isExhausted(n) && (n < firstTrials || left > 0); n++ {
		machine := eval.Machine{Context: v.ctx, Steps: stepsPerLaterTrial, MaxElements: maxElements}
		if n < firstTrials {
			machine.Steps = stepsPerFirstTrial
		}
		values, elements := inputs.ofTrial(n)
		if elements > maxInputElements {
			reason, left = eval.ErrTooLarge, left-stepsPerLaterTrial
			continue
		}
		left -= machine.Steps + stepsToSetUp + stepsPerInput*elements
		more, err := c.run(&machine, values)
		left += machine.Steps
		switch {
		case err == nil:
			trials = append(trials, more...)
		case !isInconclusive(err):
			return nil, err
		case !errors.Is(err, eval.ErrUndefined):
			reason = err
		}
	}
	if len(trials) == 0 {
		return nil, reason
	}
	return trials, v.ctx.Err()
}

// run returns the trials of one set of inputs.
func (c *comparison) run(machine *eval.Machine, inputs []eval.Value) ([]trial, error) {
	wanted, err := machine.Run(c.before, inputs)
	if err != nil {
		return nil, err
	}
	t := trial{inputs: inputs, wanted: wanted}
	if !c.isDefined(t, func(v eval.Value) bool { return v.Len() == 0 || v.Poison == nil || slices.Contains(v.Poison, 0) }) {
		return nil, eval.ErrUndefined
	}
	return eachChoice(machine, func() (trial, error) {
		t.found, err = machine.Run(c.after, c.inputsOfAfter(inputs))
		t.isUndefined = errors.Is(err, eval.ErrUndefined)
		if t.isUndefined {
			return t, nil
		}
		return t, err
	})
}

// eachChoice runs the replacement leniently, so that a target's convention, such as the width of an index, is never at fault.
// If it meets a free choice, such as the order of ties, it runs again with the other.
func eachChoice(machine *eval.Machine, run func() (trial, error)) ([]trial, error) {
	machine.IsLenient = true
	usual, err := run()
	if err != nil || !machine.HasChosen {
		return []trial{usual}, err
	}
	machine.IsContrary = true
	other, err := run()
	return []trial{usual, other}, err
}

// isDefined reports whether one of the results to compare has a value, or there is none to compare.
func (c *comparison) isDefined(t trial, hasValue func(eval.Value) bool) bool {
	return len(c.outputs) == 0 || slices.ContainsFunc(c.outputs, func(i int) bool { return hasValue(t.wanted[i]) })
}

func (v *Validator) runLanes(c *comparison, inputs *generator) (trials []trial, err error) {
	machine := eval.Machine{Context: v.ctx, Steps: firstTrials * stepsPerFirstTrial, MaxElements: maxElements}
	t := trial{inputs: inputs.columns, lanes: inputs.rows}
	t.wanted, t.skipped, err = machine.RunEach(c.before, t.inputs, t.lanes)
	if err != nil {
		return nil, err
	}
	for lane := range t.lanes {
		t.skipped[lane] = t.skipped[lane] || !c.isDefined(t, func(v eval.Value) bool { return !v.IsPoison(lane) })
	}
	if !slices.Contains(t.skipped, false) {
		return nil, eval.ErrUndefined
	}
	return eachChoice(&machine, func() (trial, error) {
		t.found, t.trapped, err = machine.RunEach(c.after, c.inputsOfAfter(t.inputs), t.lanes)
		return t, err
	})
}
