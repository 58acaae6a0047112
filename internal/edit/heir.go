package edit

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Succeed makes heir, if this rewrite created it, take over the names, place and location of old.
// Replace does so itself, unless there are no values to tell it the heir.
func (b *Builder) Succeed(heir, old store.Op) {
	if b.isUnclaimed(heir) {
		b.inherit(heir, old)
	}
}

func (b *Builder) inherit(heir, old store.Op) {
	b.editor.TakePlace(heir, old)
	b.editor.NoteDerived(heir, old)
}

func (b *Builder) isUnclaimed(op store.Op) bool {
	return op.Exists() && op.Has(store.Fresh) && !op.Has(store.Replacement) && slices.Contains(b.created, op)
}

// bequeath makes the last new op that defines one of the values the heir of old. The values take the names of the results
// that they replace, unless that would split or reorder a group.
func (b *Builder) bequeath(old store.Op, values []store.Value) {
	if len(b.created) == 0 {
		return
	}
	var heir store.Op
	isWhole := true
	for i, v := range values {
		definer := v.Definer()
		isNew := b.isUnclaimed(definer)
		isWhole = isWhole && isNew && v.Index() == i && (i == 0 || definer == heir)
		if !isNew {
			continue
		}
		if heir = definer; heir.NumResults() == 1 && v.NameAt() == 0 && hasOwnName(old, i) {
			v.SetNameAt(old.Result(i).NameAt())
		}
		b.editor.NoteDerived(definer, old)
	}
	b.Succeed(heir, old)
	if !isWhole && heir.Exists() && heir.NumResults() > 1 {
		for _, v := range heir.Results().All() {
			v.SetNameAt(0)
		}
	}
}

// hasOwnName reports whether result i is not part of a group such as %r:2.
func hasOwnName(op store.Op, i int) bool {
	at := op.Result(i).NameAt()
	return (i == 0 || op.Result(i-1).NameAt() != at) && (i+1 == op.NumResults() || op.Result(i+1).NameAt() != at)
}
