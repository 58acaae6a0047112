package edit

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// checkChangeable returns an error if op has been erased, or could not be printed after a change.
func checkChangeable(op store.Op, what string) error {
	if err := CheckOp(op); err != nil {
		return err
	}
	if op.Has(store.Opaque) {
		return fmt.Errorf("'%s' is in an unknown syntax, so its %s cannot be changed", op.Name().Text, what)
	}
	return nil
}

func checkIndex(op store.Op, i, count int, noun string) error {
	if i < 0 || i >= count {
		return fmt.Errorf("'%s' has %s, so there is no %s %d", op.Name().Text, phrase.Count(count, noun), noun, i)
	}
	return nil
}

// SetAttr sets a property or attribute, or removes it if value is nil. A body that follows from the op's inherent
// attributes, as that of linalg.elementwise does, is built again.
func (b *Builder) SetAttr(op store.Op, name string, value *store.Attr) error {
	if err := checkChangeable(op, "attributes"); err != nil || op.Attr(name) == value {
		return err
	}
	b.editor.SetAttr(op, name, value)
	if op.NumRegions() > 0 && op.Def() != nil && op.Def().Attr(name) != nil {
		return b.RebuildImplied(op)
	}
	return nil
}

// SetOperand makes operand i of op another value.
func (b *Builder) SetOperand(op store.Op, i int, v store.Value) error {
	if err := cmp.Or(CheckOp(op), b.CheckValue(v), checkIndex(op, i, op.NumOperands(), "operand")); err != nil {
		return err
	}
	isRetyped := changesElement(op.Operand(i), v.Type())
	b.editor.SetUse(op.Use(i), v)
	if isRetyped {
		b.rebuildBodies(op)
	}
	return nil
}

// ReplaceUses gives every use of one value to another.
func (b *Builder) ReplaceUses(from, to store.Value) error {
	if err := cmp.Or(b.CheckValue(from), b.CheckValue(to)); err != nil {
		return err
	}
	retyped := appendBodiesToRebuild(nil, from, to.Type())
	b.editor.ReplaceUses(from, to)
	b.rebuildBodies(retyped...)
	return nil
}

// SetType changes the type of a result or a block's argument. It changes no other type, and no function's signature.
func (b *Builder) SetType(v store.Value, t *store.Type) error {
	if err := b.CheckValue(v); err != nil || v.Type() == t {
		return err
	}
	if owner := cmp.Or(v.Definer(), v.Block().Parent()); owner.Exists() {
		if err := checkChangeable(owner, "types"); err != nil {
			return err
		}
	}
	for use := range v.Uses() {
		if err := checkChangeable(use.User(), "operands' types"); err != nil {
			return err
		}
	}
	retyped := appendBodiesToRebuild(nil, v, t)
	b.editor.SetType(v, t)
	b.rebuildBodies(retyped...)
	return nil
}

// SetSuccessor makes successor i of op another block. The operands that op passes stay as they are.
func (b *Builder) SetSuccessor(op store.Op, i int, block store.Block) error {
	if err := cmp.Or(checkChangeable(op, "successors"), CheckBlock(block), checkIndex(op, i, op.NumSuccessors(), "successor")); err != nil {
		return err
	}
	b.editor.SetSuccessor(op, i, block)
	return nil
}
