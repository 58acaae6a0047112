package edit

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// TakePlace gives a replacement the names, place and location of old, if this rewrite created it and it has replaced no
// other op. Replace does so itself, for the op that defines the values which it is given.
func (b *Builder) TakePlace(replacement, old store.Op) {
	if b.canTakePlace(replacement) {
		b.editor.TakePlace(replacement, old)
		b.editor.NoteDerived(replacement, old)
	}
}

func (b *Builder) canTakePlace(op store.Op) bool {
	if !op.Exists() || !op.Has(store.Fresh) || op.Has(store.Replacement) {
		return false
	}
	// A loop may have created many, and a replacement is usually the latest.
	for _, created := range slices.Backward(b.created) {
		if created == op {
			return true
		}
	}
	return false
}

// passOnNames lets the last new op that defines one of the values take the place of old. The values take the names of the
// results that they replace, unless that would split or reorder a group such as %r:2.
func (b *Builder) passOnNames(old store.Op, values []store.Value) {
	var replacement store.Op
	areAllResultsInOrder := true
	for i, v := range values {
		definer := v.Definer()
		isNew := b.canTakePlace(definer)
		areAllResultsInOrder = areAllResultsInOrder && isNew && v.Index() == i && (i == 0 || definer == replacement)
		if !isNew {
			continue
		}
		replacement = definer
		if definer.NumResults() == 1 && v.NameAt() == 0 && hasOwnName(old, i) {
			v.SetNameAt(old.Result(i).NameAt())
		}
		b.editor.NoteDerived(definer, old)
	}
	b.TakePlace(replacement, old)
	if !areAllResultsInOrder && replacement.Exists() && replacement.NumResults() > 1 {
		for _, v := range replacement.Results().All() {
			v.SetNameAt(0)
		}
	}
}

// hasOwnName reports whether result i is not part of a group.
func hasOwnName(op store.Op, i int) bool {
	at := op.Result(i).NameAt()
	return (i == 0 || op.Result(i-1).NameAt() != at) && (i+1 == op.NumResults() || op.Result(i+1).NameAt() != at)
}
