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
	twin := c.op(op)
	c.redirectUses()
	return twin
}

// CloneRegion returns a deep copy of r that belongs to no op.
func (e *Editor) CloneRegion(r Region) Region {
	c := e.newCloner()
	twin := c.region(r)
	c.redirectUses()
	return twin
}

func (e *Editor) newCloner() *cloner {
	return &cloner{e: e, values: map[Value]Value{}, blocks: map[Block]Block{}}
}

func (c *cloner) op(op Op) Op {
	state := OpState{
		Name: op.Name(), Operands: op.Operands().AppendTo(nil), Types: op.Results().Types(),
		Attrs: op.Attrs(), Props: op.Props(), Loc: op.Loc(), Span: op.Span(),
	}
	for i := range op.NumSuccessors() {
		target := op.Successor(i)
		if twin, ok := c.blocks[target]; ok {
			target = twin
		}
		state.Successors = append(state.Successors, target)
	}
	for region := range op.Regions() {
		state.Regions = append(state.Regions, c.region(region))
	}
	twin := c.e.Create(&state)
	c.pair(op.Results(), twin.Results())
	c.copies = append(c.copies, twin)
	return twin
}

func (c *cloner) region(r Region) Region {
	twin := c.e.NewRegion()
	for b := range r.Blocks() {
		block := c.e.NewBlock(b.Args().Types())
		for i := range b.NumArgs() {
			if loc := b.ArgLoc(i); loc != nil {
				c.e.SetArgLoc(block, i, loc)
			}
		}
		c.blocks[b] = block
		c.pair(b.Args(), block.Args())
		c.e.AppendBlock(twin, block)
	}
	for b := range r.Blocks() {
		for op := range b.Ops() {
			c.e.Insert(c.op(op), End(c.blocks[b]))
		}
	}
	return twin
}

func (c *cloner) pair(originals, twins Range) {
	for i, v := range originals.All() {
		c.values[v] = twins.At(i)
	}
}

// redirectUses runs last, because a use may come ahead of its definition.
func (c *cloner) redirectUses() {
	for _, op := range c.copies {
		for i := range op.NumOperands() {
			if twin, ok := c.values[op.Operand(i)]; ok {
				op.Use(i).unlink()
				op.Use(i).link(twin)
			}
		}
	}
}
