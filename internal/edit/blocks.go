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
	b.editor.TakeBlocks(to, from)
	return nil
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
