package edit

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

type placeholder struct {
	value store.Value
	op    store.Op
}

// Placeholder returns what stands for result 0 of an op that has no results, until the rewrite ends.
func (b *Builder) Placeholder(op store.Op) store.Value {
	if b.numNamed == len(b.placeholders) {
		b.placeholders = append(b.placeholders, placeholder{value: b.editor.NewPlaceholder(op.Context().None)})
	}
	p := &b.placeholders[b.numNamed]
	p.op = op
	b.numNamed++
	b.intact = false
	return p.value
}

// OpNamedBy returns the op that defines a value or that a placeholder names, and none for a block argument.
func (b *Builder) OpNamedBy(v store.Value) store.Op {
	for _, p := range b.placeholders[:b.numNamed] {
		if p.value == v {
			return p.op
		}
	}
	return v.Definer()
}

// CheckValue returns an error if v is a placeholder or has been erased.
func (b *Builder) CheckValue(v store.Value) error {
	switch {
	case b.intact:
	case v.IsPlaceholder():
		return fmt.Errorf("'%s' has no results, so there is no result 0 to use", b.OpNamedBy(v).Name().Text)
	case v.IsArgument():
		if !v.Block().Exists() || isErased(v.Block()) {
			return errors.New("an argument of a block is used after it or the block was erased")
		}
	case v.Definer().Erased():
		return fmt.Errorf("a result of '%s' is used after that op was erased", v.Definer().Name().Text)
	}
	return nil
}

// CheckOp returns an error if op has been erased.
func CheckOp(op store.Op) error {
	if op.Erased() {
		return fmt.Errorf("'%s' is used after it was erased", op.Name().Text)
	}
	return nil
}

func isErased(block store.Block) bool {
	parent := block.Parent()
	return !block.Region().Exists() || parent.Exists() && parent.Erased()
}

// CheckRegion returns an error if the op that owns r has been erased.
func CheckRegion(r store.Region) error {
	if parent := r.Parent(); parent.Exists() && parent.Erased() {
		return fmt.Errorf("the region belongs to '%s', which has been erased", parent.Name().Text)
	}
	return nil
}

// CheckBlock returns an error if block has been erased.
func CheckBlock(block store.Block) error {
	if isErased(block) {
		return errors.New("the block has been erased")
	}
	return nil
}

// CheckEach returns the first error that check gives for an item.
func CheckEach[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}
