package edit

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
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

// RebuildImplied builds again the body of an op, if that follows from its types and attributes.
func (b *Builder) RebuildImplied(op store.Op) error {
	complete := syntax.HooksOf(op).Complete
	if complete == nil {
		return nil
	}
	state := stateOf(op)
	if err := complete(b.editor, &state); err != nil {
		return fmt.Errorf("the body of '%s' cannot be built: %w", op.Name().Text, err)
	}
	b.intact = false
	for block := range op.Region(0).Blocks() {
		b.editor.EraseBlock(block)
	}
	b.editor.TakeBlocks(op.Region(0), state.Regions[0])
	return nil
}

// stateOf describes an op, apart from its regions.
func stateOf(op store.Op) store.OpState {
	state := store.OpState{
		Name: op.Name(), Operands: op.Operands().AppendTo(nil), Types: op.Results().Types(),
		Attrs: op.Attrs(), Props: op.Props(), LocOf: op, Span: op.Span(),
	}
	for i := range op.NumSuccessors() {
		state.Successors = append(state.Successors, op.Successor(i))
	}
	return state
}

// SetOperand makes operand i of op another value.
func (b *Builder) SetOperand(op store.Op, i int, v store.Value) error {
	if err := cmp.Or(CheckOp(op), b.CheckValue(v), checkIndex(op, i, op.NumOperands(), "operand")); err != nil {
		return err
	}
	b.editor.SetUse(op.Use(i), v)
	return nil
}

// ReplaceUses gives every use of one value to another.
func (b *Builder) ReplaceUses(from, to store.Value) error {
	if err := cmp.Or(b.CheckValue(from), b.CheckValue(to)); err != nil {
		return err
	}
	b.editor.ReplaceUses(from, to)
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
	b.editor.SetType(v, t)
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
