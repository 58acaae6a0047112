// Package dead finds and erases the ops that nothing needs, and the blocks that nothing reaches.
package dead

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// lasting holds the effects that keep an unused op alive.
const lasting = ods.Writes | ods.Frees | ods.AllocatesOther | ods.EffectsUnknown

// A Finder serves one worker and one module. The zero value is ready for use.
type Finder struct {
	// KeepsOp and KeepsBlock name what stays even if it is dead. Each may be nil.
	KeepsOp    func(store.Op) bool
	KeepsBlock func(store.Block) bool
	// Erasing, unless it is nil, is told of each op that the finder is about to erase with all that is in it.
	Erasing func(store.Op)

	effects edit.Effects
	// effectful holds, for an op with regions, the nested op whose effects kept it alive when it was last asked about.
	effectful map[store.Op]store.Op
	// reachedIn holds, by block, the number of the last search that reached it.
	reachedIn store.SideTable[uint32]
	searches  uint32
	pending   []store.Block // memory for reach
}

// MayDie reports whether an op of that name can ever be dead.
func MayDie(name *store.OpName) bool {
	def := name.Def
	return def != nil && !def.Traits.Has(ods.IsTerminator|ods.Symbol) &&
		(def.Effects&lasting == 0 || def.Effects&ods.EffectsComputed != 0)
}

// IsDead reports whether op is unused, is known to have no lasting effects, and is not to be kept.
func (f *Finder) IsDead(op store.Op) bool {
	if op.IsUsed() || op.Has(store.Opaque) || !MayDie(op.Name()) || f.KeepsOp != nil && f.KeepsOp(op) {
		return false
	}
	if op.NumRegions() == 0 {
		return f.effects.Own(op)&lasting == 0
	}
	// A loop is asked about again after each rewrite in it, so searching it every time would be quadratic.
	if nested := f.effectful[op]; nested.Exists() && !nested.Erased() && f.keepsAlive(nested, op) {
		return false
	}
	if nested := f.effects.Find(op, lasting); nested.Exists() {
		if f.effectful == nil {
			f.effectful = map[store.Op]store.Op{}
		}
		f.effectful[op] = nested
		return false
	}
	return !HoldsOpaque(op) && !edit.OutsideUser(op).Exists()
}

// keepsAlive reports whether nested has lasting effects that count as those of op.
func (f *Finder) keepsAlive(nested, op store.Op) bool {
	if f.effects.Own(nested)&lasting == 0 {
		return false
	}
	for nested != op {
		nested = nested.Parent()
		if !nested.Exists() || !nested.HasTrait(ods.RecursiveMemoryEffects) {
			return false
		}
	}
	return true
}

// HoldsOpaque reports whether op, or an op in it, is opaque.
func HoldsOpaque(op store.Op) bool {
	if len(op.Module().OpaqueOps) > 0 {
		for nested := range op.Walk() {
			if nested.Has(store.Opaque) {
				return true
			}
		}
	}
	return false
}

// EraseAll erases all that is dead inside scope.
func (f *Finder) EraseAll(editor *store.Editor, scope store.Op) {
	var pending []store.Op
	for op := range scope.Walk() {
		for region := range op.Regions() {
			f.EraseUnreachable(editor, region)
		}
		if op != scope {
			pending = append(pending, op)
		}
	}
	for len(pending) > 0 {
		op := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if op.Erased() || !f.IsDead(op) {
			continue
		}
		// A producer may come later in the text, and then it has already had its turn.
		for nested := range op.Walk() {
			for _, v := range nested.Operands().All() {
				if producer := v.Definer(); producer.Exists() {
					pending = append(pending, producer)
				}
			}
		}
		f.announce(op)
		editor.Erase(op)
	}
}

func (f *Finder) announce(op store.Op) {
	if f.Erasing != nil {
		f.Erasing(op)
	}
}
