package dead

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// EraseUnreachable erases the Unreachable blocks of a region, and reports whether there were any.
func (f *Finder) EraseUnreachable(editor *store.Editor, region store.Region) bool {
	blocks := f.Unreachable(region)
	for _, block := range blocks {
		for op := range block.Ops() {
			f.announce(op)
		}
		editor.EraseBlock(block)
	}
	return len(blocks) > 0
}

// Unreachable returns the blocks of a region that its entry does not lead to. It leaves out those that are to be kept
// or that hold an opaque op, and whatever these branch to or take values from.
func (f *Finder) Unreachable(region store.Region) (blocks []store.Block) {
	if region.IsEmpty() || region.HasOneBlock() {
		return nil
	}
	f.searches++
	f.reach(region.Entry(), false)
	for block := range region.Blocks() {
		if !f.isReached(block) && f.mustStay(block) {
			f.reach(block, true)
		}
	}
	for block := range region.Blocks() {
		if !f.isReached(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (f *Finder) isReached(block store.Block) bool { return *f.reachedIn.At(block.ID()) == f.searches }

func (f *Finder) mustStay(block store.Block) bool {
	for op := range block.Ops() {
		if HoldsOpaque(op) {
			return true
		}
	}
	return f.KeepsBlock != nil && f.KeepsBlock(block)
}

// reach marks the blocks that start leads to and, with followUses, those that define the values which they use.
func (f *Finder) reach(start store.Block, followUses bool) {
	region := start.Region()
	pending := f.pending
	defer func() { f.pending = pending }()
	add := func(block store.Block) {
		if block.Exists() && block.Region() == region && !f.isReached(block) {
			*f.reachedIn.At(block.ID()) = f.searches
			pending = append(pending, block)
		}
	}
	add(start)
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		// A rewrite may have put ops behind the branch, which is for the verifier to report.
		branch := block.Last()
		for branch.Exists() && branch.NumSuccessors() == 0 {
			branch = branch.Prev()
		}
		for i := 0; branch.Exists() && i < branch.NumSuccessors(); i++ {
			add(branch.Successor(i))
		}
		if followUses {
			eachOperand(block, func(v store.Value) { add(v.Block()) })
		}
	}
}

// eachOperand visits the operands of the ops in a block, at any depth.
func eachOperand(block store.Block, visit func(store.Value)) {
	for op := range block.Ops() {
		for nested := range op.Walk() {
			for _, v := range nested.Operands().All() {
				visit(v)
			}
		}
	}
}
