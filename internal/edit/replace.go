package edit

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// A StillUsedError reports an op that cannot be erased.
type StillUsedError struct{ Op, User store.Op }

func (e *StillUsedError) Error() string {
	return fmt.Sprintf("'%s' cannot be erased, because '%s' still uses a value of it", e.Op.Name().Text, e.User.Name().Text)
}

// Erase removes an op with all that is nested in it, unless something else still uses one of their values.
func (b *Builder) Erase(op store.Op) error {
	if err := checkRemovable(op); err != nil {
		return err
	}
	if user := OutsideUser(op); user.Exists() {
		return &StillUsedError{op, user}
	}
	b.remove(op)
	return nil
}

func (b *Builder) remove(op store.Op) {
	b.stepOver(op)
	b.intact = false
	b.editor.Erase(op)
}

func checkRemovable(op store.Op) error {
	switch {
	case op.Erased():
		return fmt.Errorf("'%s' has already been erased", op.Name().Text)
	case op.Has(store.Opaque):
		return fmt.Errorf("'%s' is in an unknown syntax, so it cannot be erased or replaced", op.Name().Text)
	case !op.Block().Exists():
		return fmt.Errorf("'%s' is the outermost op, so it cannot be erased or replaced", op.Name().Text)
	}
	return nil
}

// OutsideUser returns an op outside op that uses a value defined by it or in it, or none.
func OutsideUser(op store.Op) store.Op {
	if op.NumRegions() == 0 && !op.IsUsed() {
		return store.Op{}
	}
	return searchOutsideUser(op)
}

// searchOutsideUser is apart from OutsideUser because its loops allocate on entry.
func searchOutsideUser(op store.Op) store.Op {
	for inner := range op.Walk() {
		if user := userOutside(op, inner.Results()); user.Exists() {
			return user
		}
		for region := range inner.Regions() {
			for block := range region.Blocks() {
				if user := userOutside(op, block.Args()); user.Exists() {
					return user
				}
			}
		}
	}
	return store.Op{}
}

func userOutside(op store.Op, values store.Range) store.Op {
	for _, v := range values.All() {
		for use := range v.Uses() {
			if !op.Contains(use.User()) {
				return use.User()
			}
		}
	}
	return store.Op{}
}

// A ReplaceListener is a store.Listener that is also told what replaces an op, whose results may have no uses to show it.
type ReplaceListener interface {
	Replacing(op store.Op, values []store.Value)
}

// Replace gives the uses of op's results to as many values, and erases it.
// New ops that define those values take over its names, its place in the text and its location.
func (b *Builder) Replace(op store.Op, values []store.Value) error {
	if err := checkRemovable(op); err != nil {
		return err
	}
	if len(values) != op.NumResults() {
		return fmt.Errorf("'%s' has %s, but is replaced with %s",
			op.Name().Text, phrase.Count(op.NumResults(), "result"), phrase.Count(len(values), "value"))
	}
	for _, v := range values {
		if err := b.CheckValue(v); err != nil {
			return err
		}
		if v.Definer() == op {
			return fmt.Errorf("'%s' is replaced with its own result", op.Name().Text)
		}
	}
	if listener, ok := b.editor.Listener.(ReplaceListener); ok {
		listener.Replacing(op, values)
	}
	b.passOnNames(op, values)
	var retyped []store.Op
	for i, v := range values {
		retyped = appendBodiesToRebuild(retyped, op.Result(i), v.Type())
		b.editor.ReplaceUses(op.Result(i), v)
	}
	if err := b.Erase(op); err != nil {
		return err
	}
	b.rebuildBodies(retyped...)
	return nil
}
