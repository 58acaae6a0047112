package store

import "iter"

type blockData struct {
	// region holds the block between prev and next. All three are 0 while the block is in no region.
	region, prev, next uint32
	first, last        uint32 // ops; both are 0 in an empty block
	numOps             uint32
	// The arguments are numArgs adjacent records of Module.values. Once one has been added or erased, the others must
	// keep their ids. argsListed is then set, and the records are those of Module.uses, whose value fields hold the ids.
	args, numArgs uint32
	argLocs       uint32 // the first of numArgs attribute ids in Module.lists; 0 if no argument has a location
	isIndexed     uint32 // 1 once Module.symbols has the block's index; atomic, since readers set it
	label, body   Span   // see Block.Label and Block.Body
	taken         bool   // see Block.IsTaken
	argsChanged   bool   // see Block.ArgsChanged
	argsListed    bool
	_             uint32 // fills a cache line, since workers edit the blocks of neighbouring functions
}

type regionData struct {
	op          uint32 // 0 until an op takes the region, and again once that op's record is freed
	first, last uint32 // blocks; both are 0 in an empty region
	span        Span   // see Region.Span

	mayBeIsolated bool // see Region.MayBeIsolated
}

// A Block is a handle to a list of ops with arguments.
type Block struct {
	m  *Module
	d  *blockData
	id uint32
}

// Block returns the block with that ID, or none for 0.
func (m *Module) Block(id uint32) Block {
	if id == 0 {
		return Block{}
	}
	return Block{m, m.blocks.at(id), id}
}

// Exists reports whether b is not the zero handle.
func (b Block) Exists() bool { return b.d != nil }

// ID returns a number to index side tables with.
func (b Block) ID() uint32 { return b.id }

// Module returns the module that holds the block.
func (b Block) Module() *Module { return b.m }

// Region returns the region that holds the block, or none.
func (b Block) Region() Region { return b.m.region(b.d.region) }

// Parent returns the op around the block, or none.
func (b Block) Parent() Op {
	if b.d.region == 0 {
		return Op{}
	}
	return b.Region().Parent()
}

// Next returns the following block of the region, or none.
func (b Block) Next() Block { return b.m.Block(b.d.next) }

// Prev returns the preceding block of the region, or none.
func (b Block) Prev() Block { return b.m.Block(b.d.prev) }

// IsEntry reports whether the block is the first of its region.
func (b Block) IsEntry() bool { return b.d.prev == 0 }

// First returns the first op, or none.
func (b Block) First() Op { return b.m.Op(b.d.first) }

// Last returns the last op, or none.
func (b Block) Last() Op { return b.m.Op(b.d.last) }

// Ops yields the ops in order. The op at hand may be erased or moved.
func (b Block) Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := b.First(); op.Exists(); {
			next := op.Next()
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// NumOps returns the number of ops.
func (b Block) NumOps() int { return int(b.d.numOps) }

// NumArgs returns the number of arguments.
func (b Block) NumArgs() int { return int(b.d.numArgs) }

// Arg returns argument i.
func (b Block) Arg(i int) Value { return b.Args().At(i) }

// Args returns all the arguments.
func (b Block) Args() Range { return Range{b.m, b.d.args, b.d.numArgs, b.d.argsListed} }

// ArgLoc returns the location that was written for argument i, or nil.
func (b Block) ArgLoc(i int) *Attr {
	if b.d.argLocs == 0 {
		return nil
	}
	return b.m.AttrWithID(*b.m.lists.at(item(b.d.argLocs, b.d.numArgs, i)))
}

// A Region is a handle to a list of blocks.
type Region struct {
	m  *Module
	d  *regionData
	id uint32
}

func (m *Module) region(id uint32) Region {
	if id == 0 {
		return Region{}
	}
	return Region{m, m.regions.at(id), id}
}

// Exists reports whether r is not the zero handle.
func (r Region) Exists() bool { return r.d != nil }

// Module returns the module that holds the region.
func (r Region) Module() *Module { return r.m }

// Parent returns the op that has the region, or none.
func (r Region) Parent() Op { return r.m.Op(r.d.op) }

// IsEmpty reports whether the region has no blocks.
func (r Region) IsEmpty() bool { return r.d.first == 0 }

// HasOneBlock reports whether the region has exactly one block.
func (r Region) HasOneBlock() bool { return r.d.first != 0 && r.d.first == r.d.last }

// Entry returns the first block, or none.
func (r Region) Entry() Block { return r.m.Block(r.d.first) }

// Last returns the last block, or none.
func (r Region) Last() Block { return r.m.Block(r.d.last) }

// Blocks yields the blocks in order. The block at hand may be erased or moved.
func (r Region) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for block := r.Entry(); block.Exists(); {
			next := block.Next()
			if !yield(block) {
				return
			}
			block = next
		}
	}
}

// NumBlocks counts the blocks.
func (r Region) NumBlocks() int {
	count := 0
	for range r.Blocks() {
		count++
	}
	return count
}
