package eval

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// A Program is a copy of some ops, ready to run.
type Program struct {
	// Inputs holds the values that the ops take from outside, apart from constants.
	Inputs []Input
	// Constants holds the constants that the ops take or have inside.
	Constants []Constant
	// Types holds the type of each value.
	Types []*store.Type
	// Key is the same for two programs of one module only if they compute alike, from inputs in the same order.
	Key []byte

	module *store.Module
	body   block
	isUsed []bool // by slot
}

// A slot is the place of a value in a run, and of its type in Program.Types.
type slot int

// An Input is a value that a program must be given.
type Input struct {
	Value store.Value
	Type  *store.Type
	slot  slot
}

// A Constant is the result of a constant op.
type Constant struct {
	Value Value
	Attr  *store.Attr
	slot  slot
}

type block struct {
	args, results []slot
	nodes         []*node
}

type node struct {
	Evaluator
	name              *store.OpName
	attrs             *store.Attr
	operands, results []slot
	regions           []*block // nil for one that is empty
}

func (b *block) isElementwise() bool {
	return !slices.ContainsFunc(b.nodes, func(n *node) bool { return !n.IsElementwise })
}

// IsElementwise reports whether Machine.RunEach can run the program.
func (p *Program) IsElementwise() bool {
	return p.body.isElementwise() && !slices.ContainsFunc(p.Constants, func(c Constant) bool { return !c.Value.IsSplat() })
}

func evaluatorOf(op store.Op) (Evaluator, error) {
	name := op.Name().Text
	e := DialectsOf(op.Context()).Evaluator(name)
	switch {
	case e.Run == nil || op.Has(store.Opaque) || op.NumSuccessors() > 0:
		return e, fmt.Errorf("'%s' has no evaluator", name)
	case e.IsForeign && op.NumRegions() > 0:
		return e, fmt.Errorf("'%s' has regions, which its evaluator cannot run", name)
	case !e.IsForeign && hasUnknownProps(op):
		return e, fmt.Errorf("'%s' has a property that its evaluator does not know", name)
	}
	return e, nil
}

// hasUnknownProps also finds the properties that a newer definition, which the user has loaded, adds to ours.
func hasUnknownProps(op store.Op) bool {
	def, ours := op.Def(), ods.Builtin().Op(op.Name().Text)
	return def == nil || ours == nil || op.HasUnknownProps() || def != ours && slices.ContainsFunc(op.Attrs().Entries, func(a store.NamedAttr) bool {
		return def.Attr(a.Name) != nil && ours.Attr(a.Name) == nil
	})
}

type compiler struct {
	*Program
	slots map[store.Value]slot
	// started holds the given ops, with true for each that is being copied or has been.
	started map[store.Op]bool
}

// Compile copies the ops, none of which is inside another, into a program that runs them all and gives the outputs.
func Compile(ops []store.Op, outputs []store.Value) (*Program, error) {
	c := compiler{Program: &Program{}, slots: map[store.Value]slot{}, started: map[store.Op]bool{}}
	for _, op := range ops {
		c.started[op], c.module = false, op.Module()
	}
	for _, op := range ops {
		if err := c.outerOp(op); err != nil {
			return nil, err
		}
	}
	results, err := c.use(outputs)
	c.body.results = results
	return c.Program, err
}

func (c *compiler) outerOp(op store.Op) error {
	if c.started[op] {
		return nil
	}
	c.started[op] = true
	return c.op(&c.body, op)
}

func (c *compiler) note(words ...uint32) {
	for _, word := range words {
		c.Key = binary.AppendUvarint(c.Key, uint64(word))
	}
}

func (c *compiler) define(values ...store.Value) []slot {
	slots := make([]slot, len(values))
	c.note(uint32(len(values)))
	for i, v := range values {
		slots[i] = slot(len(c.Types))
		c.slots[v] = slots[i]
		c.Types, c.isUsed = append(c.Types, v.Type()), append(c.isUsed, false)
		c.note(v.TypeID())
	}
	return slots
}

// use returns the slots of the values, and first copies those of the given ops that define them.
func (c *compiler) use(values []store.Value) ([]slot, error) {
	slots := make([]slot, len(values))
	for i, v := range values {
		if _, isDefined := c.slots[v]; !isDefined {
			if err := c.defineOuter(v); err != nil {
				return nil, err
			}
		}
		slots[i] = c.slots[v]
		c.isUsed[slots[i]] = true
	}
	c.note(uint32(len(slots)))
	for _, s := range slots {
		c.note(uint32(s))
	}
	return slots, nil
}

func (c *compiler) defineOuter(v store.Value) error {
	definer := v.Definer()
	switch isStarted, isGiven := c.started[definer]; {
	case isStarted:
		return fmt.Errorf("'%s' depends on its own result", definer.Name().Text)
	case isGiven:
		return c.outerOp(definer)
	case !definer.Exists() || !c.constant(definer):
		c.Inputs = append(c.Inputs, Input{v, v.Type(), c.define(v)[0]})
		c.note(0)
	}
	return nil
}

// constant defines the result of op, if that is a constant whose value is known.
func (c *compiler) constant(op store.Op) bool {
	a := op.Constant()
	if a == nil || op.Def() != nil && op.HasUnknownProps() {
		return false
	}
	value, ok := ValueOf(a, op.Result(0).Type())
	if ok {
		c.Constants = append(c.Constants, Constant{value, a, c.define(op.Result(0))[0]})
		c.note(a.ID())
	}
	return ok
}

func (c *compiler) op(in *block, op store.Op) error {
	if c.constant(op) {
		return nil
	}
	evaluator, err := evaluatorOf(op)
	if err != nil {
		return err
	}
	n := &node{Evaluator: evaluator, name: op.Name(), attrs: op.AllAttrs()}
	n.operands, err = c.use(op.Operands().AppendTo(nil))
	if err != nil {
		return err
	}
	c.note(op.NameID(), n.attrs.ID(), uint32(op.NumRegions()))
	for region := range op.Regions() {
		body, err := c.region(region)
		if err != nil {
			return err
		}
		n.regions = append(n.regions, body)
	}
	// A rewrite may have just made the op, and evaluators rely on what its verifier checks.
	if fault := verify.Op(op); fault != nil {
		return fmt.Errorf("it is not valid: %s", fault.Error.Message)
	}
	n.results = c.define(op.Results().AppendTo(nil)...)
	in.nodes = append(in.nodes, n)
	return nil
}

func (c *compiler) region(region store.Region) (*block, error) {
	if region.IsEmpty() {
		c.note(0)
		return nil, nil
	}
	entry := region.Entry()
	last := entry.Last()
	if !region.HasOneBlock() || !last.Exists() || !last.HasTrait(ods.IsTerminator) || last.HasUnknownProps() || last.NumRegions() > 0 {
		return nil, fmt.Errorf("a region of '%s' is not one block that ends in a known terminator", region.Parent().Name().Text)
	}
	c.note(uint32(entry.NumOps()))
	b := &block{args: c.define(entry.Args().AppendTo(nil)...)}
	for op := entry.First(); op != last; op = op.Next() {
		if err := c.op(b, op); err != nil {
			return nil, err
		}
	}
	results, err := c.use(last.Operands().AppendTo(nil))
	b.results = results
	// A rewrite may have left a use outside the region, where the value would not have been computed.
	for _, arg := range entry.Args().All() {
		delete(c.slots, arg)
	}
	for op := range entry.Ops() {
		for _, result := range op.Results().All() {
			delete(c.slots, result)
		}
	}
	return b, err
}
