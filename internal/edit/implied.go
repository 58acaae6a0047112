package edit

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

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

// changesElement reports whether a value would get another element type, which a body that follows from it must then get too.
func changesElement(v store.Value, t *store.Type) bool {
	return v.Type() != t && v.Type().ElemOrSelf() != t.ElemOrSelf()
}

// appendBodiesToRebuild appends the users of v that have regions, if giving them the type t would change its element type.
func appendBodiesToRebuild(ops []store.Op, v store.Value, t *store.Type) []store.Op {
	if !changesElement(v, t) {
		return ops
	}
	for use := range v.Uses() {
		if use.User().NumRegions() > 0 {
			ops = append(ops, use.User())
		}
	}
	return ops
}

// rebuildBodies is RebuildImplied for ops whose operands have changed.
func (b *Builder) rebuildBodies(ops ...store.Op) {
	for _, op := range ops {
		if op.Def() != nil && op.NumRegions() > 0 && !op.Erased() {
			_ = b.RebuildImplied(op) // a later edit may make the types fit, and otherwise verification reports the op
		}
	}
}
