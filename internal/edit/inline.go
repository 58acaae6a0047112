package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// BeforeTerminator returns the end of a block, but ahead of its last op if that is known to be a terminator.
// An op with no definition is one only if it has no results and ended that block in the input.
func (b *Builder) BeforeTerminator(block store.Block) store.Point {
	last := block.Last()
	if b.mayBeTerminator(last) && (last.Name().Def != nil || endedInInput(last)) {
		return store.Before(last)
	}
	return store.End(block)
}

func endedInInput(op store.Op) bool {
	return op.Span().End == op.Block().Body().End && (!op.Has(store.Fresh) || op.Has(store.Replacement))
}

// mayBeTerminator takes the last op of a block, or none.
func (b *Builder) mayBeTerminator(last store.Op) bool {
	switch {
	case !last.Exists():
		return false
	case last.Name().Def != nil:
		return last.HasTrait(ods.IsTerminator)
	}
	return last.NumResults() == 0 && !b.needsNoTerminator(last.Block().Region())
}

func (b *Builder) needsNoTerminator(r store.Region) bool {
	if parent := r.Parent(); parent.Exists() {
		return parent.HasTrait(ods.NoTerminator)
	}
	return slices.Contains(b.copies, regionCopy{region: r, needsNoTerminator: true})
}

// Inline moves the ops of a region's one block to the insertion point, with args in place of its arguments, and erases the
// block. If the last op may be a terminator, that is erased too, and its operands are returned.
func (b *Builder) Inline(r store.Region, args []store.Value) ([]store.Value, error) {
	point, pointErr := b.Point()
	if err := cmp.Or(pointErr, checkRegionChangeable(r)); err != nil {
		return nil, err
	}
	if err := checkInlining(r, args, point); err != nil {
		return nil, err
	}
	block := r.Entry()
	for i, arg := range args {
		b.editor.ReplaceUses(block.Arg(i), arg)
	}
	var results []store.Value
	if last := block.Last(); b.mayBeTerminator(last) {
		results = last.Operands().AppendTo(nil)
		if err := b.Erase(last); err != nil {
			return nil, err
		}
	}
	for op := range block.Ops() {
		if err := b.Move(op, point); err != nil {
			return nil, err
		}
	}
	b.intact = false
	b.editor.EraseBlock(block)
	return results, nil
}

func checkInlining(r store.Region, args []store.Value, point store.Point) error {
	switch block := r.Entry(); {
	case !r.HasOneBlock():
		return fmt.Errorf("expected a region with 1 block, but it has %d", r.NumBlocks())
	case block.NumArgs() != len(args):
		return fmt.Errorf("the block takes %s, but is given %d", phrase.Count(block.NumArgs(), "argument"), len(args))
	case point.Block == block || isWithin(point.Block.Parent(), r):
		return errors.New("a region cannot be inlined into itself")
	case slices.ContainsFunc(args, func(v store.Value) bool { return v.IsArgument() && v.Block() == block }):
		return errors.New("an argument of the block cannot stand for one of them, since the block goes away")
	}
	return nil
}
