package eval

import (
	"context"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// Work is counted in steps, so that a budget ends at the same point on every machine. A step takes about a nanosecond.
const (
	stepsPerOp      = 400
	stepsPerElement = 8
	stepsPerMove    = 2
	stepsPerBigInt  = 64
	stepsPerExact   = 1024 // an element that is computed as a big.Float
	stepsPerPoll    = 1 << 20
)

// A Machine runs programs, for one goroutine.
type Machine struct {
	Context context.Context
	// Steps is what is left of the budget.
	Steps int64
	// MaxElements limits the size of each value that is no splat.
	MaxElements int64
	// IsLenient is set if what is Unspecified gets its usual value, and is not poison.
	IsLenient bool
	// HasChosen is set once a lenient run has met a free choice. If IsContrary is set, each such choice goes the unusual way.
	HasChosen, IsContrary bool

	program   *Program
	slots     []Value
	sincePoll int64
	// ignoresShapes is set while elementwise ops run on many inputs at once.
	ignoresShapes bool
	// trapped is not nil in RunEach, where undefined behaviour on one input does not stop the others.
	trapped []bool
}

// A stop carries the reason for which a run unwinds.
type stop struct{ err error }

// Stop ends the run with an error.
func (m *Machine) Stop(err error) { panic(stop{err}) }

// Require ends the run as undefined unless the condition holds.
func (m *Machine) Require(holds bool) {
	if !holds {
		m.Stop(ErrUndefined)
	}
}

// Support ends the run as unknown unless the condition holds.
func (m *Machine) Support(holds bool) {
	if !holds {
		m.Stop(ErrUnknown)
	}
}

// Afford ends the run as too large unless the condition holds.
func (m *Machine) Afford(holds bool) {
	if !holds {
		m.Stop(ErrTooLarge)
	}
}

// spend takes so many steps for each of count things out of the budget.
func (m *Machine) spend(count, steps int64) {
	total := packed.Count([]int64{count, steps})
	m.Afford(total <= m.Steps)
	m.Steps -= total
	m.sincePoll += total
	if m.sincePoll >= stepsPerPoll {
		m.sincePoll = 0
		m.poll()
	}
}

// poll ends the run if it has been cancelled.
func (m *Machine) poll() {
	if err := m.Context.Err(); err != nil {
		m.Stop(err)
	}
}

// Run returns the program's outputs, given a value for each of its Inputs.
func (m *Machine) Run(p *Program, inputs []Value) (outputs []Value, err error) {
	m.ignoresShapes, m.trapped = false, nil
	return m.run(p, inputs)
}

// RunEach runs an elementwise program on count sets of inputs at once. Each input, and each output, is a list of that length
// or a scalar. trapped tells on which sets the behaviour is undefined.
func (m *Machine) RunEach(p *Program, inputs []Value, count int) (outputs []Value, trapped []bool, err error) {
	m.ignoresShapes, m.trapped = true, make([]bool, count)
	outputs, err = m.run(p, inputs)
	return outputs, m.trapped, err
}

func (m *Machine) run(p *Program, inputs []Value) (outputs []Value, err error) {
	defer func() {
		if r := recover(); r != nil {
			reason, ok := r.(stop)
			if !ok {
				panic(r)
			}
			err = reason.err
		}
	}()
	m.program, m.slots = p, make([]Value, len(p.Types))
	for i, input := range p.Inputs {
		m.slots[input.slot] = inputs[i]
	}
	for _, constant := range p.Constants {
		value := constant.Value
		if m.ignoresShapes {
			value.Shape = nil
		}
		m.slots[constant.slot] = value
	}
	return m.block(&p.body), nil
}

func (m *Machine) block(b *block) []Value {
	m.spend(int64(len(b.nodes))+1, stepsPerOp)
	for _, n := range b.nodes {
		results := n.Run(&Call{Machine: m, Args: m.load(n.operands), node: n})
		m.store(n.results, results)
	}
	return m.load(b.results)
}

func (m *Machine) load(slots []slot) []Value {
	values := make([]Value, len(slots))
	for i, s := range slots {
		values[i] = m.slots[s]
	}
	return values
}

// store checks the values against their types: a size that turns out not to fit is undefined behaviour.
func (m *Machine) store(slots []slot, values []Value) {
	m.Support(len(slots) == len(values))
	for i, s := range slots {
		t := m.program.Types[s]
		m.Support(values[i].Elem == nil || values[i].Elem == t.ElemOrSelf())
		m.Require(m.ignoresShapes || values[i].Fits(t))
		m.slots[s] = values[i]
	}
}

func (m *Machine) checkShape(shape []int64) {
	m.Require(!slices.ContainsFunc(shape, func(size int64) bool { return size < 0 }))
	// The strides of an empty tensor must not overflow either.
	m.Afford(packed.Count(slices.DeleteFunc(slices.Clone(shape), func(size int64) bool { return size == 0 })) < maxLen)
}

// Reserve accounts for a list of so many things, which a kernel is about to make.
func (m *Machine) Reserve(count int64) {
	m.Afford(count <= m.MaxElements)
	m.spend(count, stepsPerMove)
}
