package store

// NewRegion returns a region with no blocks that belongs to no op.
func (e *Editor) NewRegion() Region { return e.m.region(e.regions.take(&e.m.regions, 1)) }

// NewBlock returns a block with arguments of those types that is in no region.
func (e *Editor) NewBlock(argTypes []*Type) Block {
	b := e.m.Block(e.blocks.take(&e.m.blocks, 1))
	e.SetArgs(b, argTypes)
	return b
}

// SetArgs gives arguments to a block that has none.
func (e *Editor) SetArgs(b Block, types []*Type) {
	b.d.args, b.d.numArgs = e.newValues(types, b.id|argumentBit), uint32(len(types))
}

// SetArgLoc gives a location to argument i.
func (e *Editor) SetArgLoc(b Block, i int, loc *Attr) {
	if b.d.argLocs == 0 {
		b.d.argLocs = e.lists.take(&e.m.lists, b.d.numArgs)
	}
	*e.m.lists.at(item(b.d.argLocs, b.d.numArgs, i)) = loc.KeptID()
}

// AppendBlock puts a block that is in no region at the end of r.
func (e *Editor) AppendBlock(r Region, b Block) {
	b.d.region, b.d.prev, b.d.next = r.id, r.d.last, 0
	if r.d.last != 0 {
		r.Last().d.next = b.id
	} else {
		r.d.first = b.id
	}
	r.d.last = b.id
	e.blocksChanged(r)
}

// TakeBlocks moves every block of from to the end of to. Each takes its text along.
func (e *Editor) TakeBlocks(to, from Region) {
	e.rearranged = true
	for b := range from.Blocks() {
		b.d.taken = !e.reading
		b.unlink()
		e.AppendBlock(to, b)
		if e.Listener != nil {
			for op := range b.Ops() {
				e.Listener.Inserted(op)
			}
		}
	}
	e.blocksChanged(from)
}

// EraseBlock removes a block and its ops. The caller sees to it that what uses them goes too.
func (e *Editor) EraseBlock(b Block) {
	e.rearranged = true
	for b.Last().Exists() {
		e.Erase(b.Last())
	}
	r := b.Region()
	if b.IsEntry() {
		defer e.blocksChanged(r)
	} else if !b.d.label.IsEmpty() {
		e.noteVacated(b.d.label)
	}
	e.touchInside(r.Parent())
	b.unlink()
}

func (e *Editor) blocksChanged(r Region) {
	if op := r.Parent(); op.Exists() {
		e.changed(op, Outdated|ChangedInside)
	}
}

func (b Block) unlink() {
	r := b.Region().d
	if b.d.prev != 0 {
		b.Prev().d.next = b.d.next
	} else {
		r.first = b.d.next
	}
	if b.d.next != 0 {
		b.Next().d.prev = b.d.prev
	} else {
		r.last = b.d.prev
	}
	b.d.region, b.d.prev, b.d.next = 0, 0, 0
}
