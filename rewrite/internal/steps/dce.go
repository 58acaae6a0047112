// Package steps holds the steps that clean up a module: dce, cse and symbol_dce.
package steps

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/dead"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// DCE is the step that erases every dead op and unreachable block.
type DCE struct{ driver.Named }

// Run never fails.
func (s DCE) Run(r *driver.Run) error {
	editor := r.Module.Edit(store.Op{})
	defer editor.Close()
	finder := dead.Finder{Erasing: func(op store.Op) { s.RecordErasure(r, op) }}
	finder.EraseAll(editor, r.Module.Top)
	return nil
}

// Explain returns nil if op is dead or unreachable as it stands.
func (DCE) Explain(op store.Op) (*driver.Refusal, error) {
	var finder dead.Finder
	found := "that it may have effects"
	switch {
	case finder.IsDead(op) || op.Block().Exists() && slices.Contains(finder.Unreachable(op.Block().Region()), op.Block()):
		return nil, nil
	case op.IsUsed():
		found = "that its result is used"
	case op.HasTrait(ods.IsTerminator):
		found = "a terminator"
	case op.HasTrait(ods.Symbol):
		found = "a symbol"
	}
	return &driver.Refusal{Wanted: "an op that is dead", Found: found}, nil
}
