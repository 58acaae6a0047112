package edit

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// checkRegionChangeable returns an error if the op that has the region is erased or opaque.
func checkRegionChangeable(r store.Region) error {
	if err := CheckRegion(r); err != nil || !r.Parent().Exists() {
		return err
	}
	return checkChangeable(r.Parent(), "blocks")
}

func checkBlockChangeable(block store.Block) error {
	if err := CheckBlock(block); err != nil {
		return err
	}
	return checkRegionChangeable(block.Region())
}

// AddBlock appends to a region a block with arguments of those types.
func (b *Builder) AddBlock(r store.Region, argTypes []*store.Type) (store.Block, error) {
	if err := checkRegionChangeable(r); err != nil {
		return store.Block{}, err
	}
	block := b.editor.NewBlock(argTypes)
	b.editor.AppendBlock(r, block)
	return block, nil
}

// MoveBlocks takes every block of one region to the end of another.
func (b *Builder) MoveBlocks(from, to store.Region) error {
	if err := cmp.Or(checkRegionChangeable(from), checkRegionChangeable(to)); err != nil {
		return err
	}
	if to == from || isWithin(to.Parent(), from) {
		return errors.New("a region cannot move into itself")
	}
	if err := checkStaysInside(from, to); err != nil {
		return fmt.Errorf("a region %w", err)
	}
	b.editor.TakeBlocks(to, from)
	return nil
}

// checkStaysInside returns an error if a move between two regions would cross the edge of a region of an opaque op.
// Nothing is known of when such a region runs, or of what it can see.
func checkStaysInside(from, to store.Region) error {
	if from == to || !from.Exists() || len(from.Module().OpaqueOps) == 0 {
		return nil
	}
	left, entered := opaqueRegionAround(from), opaqueRegionAround(to)
	switch {
	case left == entered || !left.Exists() || !entered.Exists():
		return nil
	case left.Parent().Has(store.Opaque) && !isWithin(entered.Parent(), left):
		return fmt.Errorf("cannot move out of '%s', which is opaque; %s", left.Parent().Name().Text, OpaqueAdvice(left.Parent()))
	}
	return fmt.Errorf("cannot move into '%s', which is opaque; %s", entered.Parent().Name().Text, OpaqueAdvice(entered.Parent()))
}

// opaqueRegionAround returns the innermost region of an opaque op that is r or holds it, or else the outermost region.
// It returns none for a copy that is not yet in the module.
func opaqueRegionAround(r store.Region) store.Region {
	for r.Exists() && r.Parent().Exists() {
		owner := r.Parent()
		if owner.Has(store.Opaque) || !owner.Block().Exists() {
			return r
		}
		r = owner.Block().Region()
	}
	return store.Region{}
}

func isWithin(op store.Op, r store.Region) bool {
	for ; op.Exists() && op.Block().Exists(); op = op.Parent() {
		if op.Block().Region() == r {
			return true
		}
	}
	return false
}

// InsertArg adds an argument at position i of a block. The ops that branch there are left as they are.
func (b *Builder) InsertArg(block store.Block, i int, t *store.Type) (store.Value, error) {
	if err := checkBlockChangeable(block); err != nil {
		return store.Value{}, err
	}
	if i < 0 || i > block.NumArgs() {
		return store.Value{}, fmt.Errorf("the block has %s, so none can be added at position %d", phrase.Count(block.NumArgs(), "argument"), i)
	}
	return b.editor.InsertArg(block, i, t), nil
}

// EraseArg removes a block's argument, unless it is still used. The ops that branch there are left as they are.
func (b *Builder) EraseArg(arg store.Value) error {
	if err := b.CheckValue(arg); err != nil {
		return err
	}
	if !arg.IsArgument() {
		return fmt.Errorf("a result of '%s' is no argument of a block", arg.Definer().Name().Text)
	}
	if arg.IsUsed() {
		return fmt.Errorf("argument %d of the block cannot be erased, because '%s' still uses it", arg.Index(), arg.FirstUse().User().Name().Text)
	}
	if err := checkBlockChangeable(arg.Block()); err != nil {
		return err
	}
	b.intact = false
	b.editor.EraseArg(arg.Block(), arg.Index())
	return nil
}
