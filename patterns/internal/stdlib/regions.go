package stdlib

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func takeBlocks(c *native.Call) bool {
	to, from := c.Region(0), c.Region(1)
	if isWithin(to.Parent(), from) || to == from {
		return c.Failf("a region cannot move into itself")
	}
	c.Builder().Editor().TakeBlocks(to, from)
	return true
}

func isWithin(op store.Op, r store.Region) bool {
	for ; op.Exists() && op.Block().Exists(); op = op.Parent() {
		if op.Block().Region() == r {
			return true
		}
	}
	return false
}

func enterBlock(c *native.Call) bool {
	editor := c.Builder().Editor()
	block := editor.NewBlock(c.Types(1))
	editor.AppendBlock(c.Region(0), block)
	c.Builder().Enter(store.End(block))
	return c.ReturnBlock(block)
}

func inlineRegion(c *native.Call) bool {
	region, args, b := c.Region(0), c.Values(1), c.Builder()
	block := region.Entry()
	point, err := b.Point()
	switch {
	case !c.Check(err):
		return false
	case !region.HasOneBlock():
		return c.Failf("expected a region with 1 block, but it has %d", region.NumBlocks())
	case block.NumArgs() != len(args):
		return c.Failf("the block takes %s, but is given %d", phrase.Count(block.NumArgs(), "argument"), len(args))
	case !block.Last().Exists():
		return c.Failf("the block is empty, so it has no last op to take the results from")
	case point.Block == block || isWithin(point.Block.Parent(), region):
		return c.Failf("a region cannot be inlined into itself")
	case slices.ContainsFunc(args, func(v store.Value) bool { return v.IsArgument() && v.Block() == block }):
		return c.Failf("an argument of the block cannot stand for one of them, since the block goes away")
	}
	for i, arg := range args {
		b.Editor().ReplaceUses(block.Arg(i), arg)
	}
	for block.First() != block.Last() {
		if !c.Check(b.Move(block.First(), point)) {
			return false
		}
	}
	c.ReturnRange(block.Last().Operands())
	if !c.Check(b.Erase(block.Last())) {
		return false
	}
	b.Editor().EraseBlock(block)
	return true
}

func cloneRegion(c *native.Call) bool {
	twin, err := c.Builder().CloneRegion(c.Region(0))
	return c.Check(err) && c.ReturnRegion(twin)
}
