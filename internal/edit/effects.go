package edit

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Effects tells one worker what the ops of one module do to memory. The zero value is ready for use.
type Effects struct{ hooks syntax.HookCache }

// Own returns the effects of op without those of its nested ops. They never include ods.EffectsComputed.
func (e *Effects) Own(op store.Op) ods.Effects {
	def := op.Def()
	if def == nil {
		return ods.EffectsUnknown
	}
	if def.Effects&ods.EffectsComputed == 0 {
		return def.Effects
	}
	// A rewrite may have left the op malformed, and hooks rely on the definition's arities.
	hook := e.hooks.Of(op).Effects
	if hook == nil || op.NumOperands() < ods.CountSingle(def.Operands) || op.NumResults() < ods.CountSingle(def.Results) {
		return ods.EffectsUnknown
	}
	return hook(op)
}

// Find returns an op that may have one of the effects: op itself, or a nested op whose effects count as op's.
// It returns none if there is no such op. Unknown effects count as any.
func (e *Effects) Find(op store.Op, effects ods.Effects) store.Op {
	if e.Own(op)&(effects|ods.EffectsUnknown) != 0 {
		return op
	}
	if !op.HasTrait(ods.RecursiveMemoryEffects) {
		return store.Op{}
	}
	for region := range op.Regions() {
		for block := range region.Blocks() {
			// Stores tend to come last.
			for nested := block.Last(); nested.Exists(); nested = nested.Prev() {
				if found := e.Find(nested, effects); found.Exists() {
					return found
				}
			}
		}
	}
	return store.Op{}
}
