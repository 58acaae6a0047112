package store

// A cloner copies ops, and then points the copies at each other.
type cloner struct {
	e      *Editor
	values map[Value]Value
	blocks map[Block]Block
	copies []Op
}

// Clone returns a deep copy of op that is in no block. Opaque ops cannot be copied, so the caller refuses them first.
func (e *Editor) Clone(op Op) Op {
	c := e.newCloner()
	copied := c.op(op)
	c.redirectUses()
	return copied
}

// CloneRegion returns a deep copy of r that belongs to no op.
func (e *Editor) CloneRegion(r Region) Region {
	c := e.newCloner()
	copied := c.region(r)
	c.redirectUses()
	return copied
}

// CloneInto appends deep copies of ops to a block, whose arguments stand for the inputs, and returns them.
// The arguments and the values of the copies get the source's names of the originals.
func (e *Editor) CloneInto(b Block, ops []Op, inputs []Value) []Op {
	c := e.newCloner()
	for i, v := range inputs {
		c.values[v] = b.Arg(i)
	}
	copies := make([]Op, len(ops))
	for i, op := range ops {
		copies[i] = c.op(op)
		e.Insert(copies[i], End(b))
	}
	for original, copied := range c.values {
		copied.d.nameAt = original.d.nameAt
	}
	c.redirectUses()
	return copies
}

func (e *Editor) newCloner() *cloner {
	return &cloner{e: e, values: map[Value]Value{}, blocks: map[Block]Block{}}
}

func (c *cloner) op(op Op) Op {
	state := OpState{
		Name: op.Name(), Operands: op.Operands().AppendTo(nil), Types: op.Results().Types(),
		Attrs: op.Attrs(), Props: op.Props(), LocOf: op, Span: op.Span(),
	}
	for i := range op.NumSuccessors() {
		target := op.Successor(i)
		if copied, ok := c.blocks[target]; ok {
			target = copied
		}
		state.Successors = append(state.Successors, target)
	}
	for region := range op.Regions() {
		state.Regions = append(state.Regions, c.region(region))
	}
	copied := c.e.Create(&state)
	c.e.NoteDerived(copied, op)
	c.pair(op.Results(), copied.Results())
	c.copies = append(c.copies, copied)
	return copied
}

func (c *cloner) region(r Region) Region {
	copied := c.e.NewRegion()
	for b := range r.Blocks() {
		block := c.e.NewBlock(b.Args().Types())
		for i := range b.NumArgs() {
			if loc := b.ArgLoc(i); loc != nil {
				c.e.SetArgLoc(block, i, loc)
			}
		}
		c.blocks[b] = block
		c.pair(b.Args(), block.Args())
		c.e.AppendBlock(copied, block)
	}
	for b := range r.Blocks() {
		for op := range b.Ops() {
			c.e.Insert(c.op(op), End(c.blocks[b]))
		}
	}
	return copied
}

func (c *cloner) pair(originals, copies Range) {
	for i, v := range originals.All() {
		c.values[v] = copies.At(i)
	}
}

// redirectUses runs last, because a use may come ahead of its definition.
func (c *cloner) redirectUses() {
	for _, op := range c.copies {
		for i := range op.NumOperands() {
			if copied, ok := c.values[op.Operand(i)]; ok {
				op.Use(i).unlink()
				op.Use(i).link(copied)
			}
		}
	}
}
