package verify

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// IsWellFormed reports whether an op and those in it are what their syntax hooks rely on. It is for an op in the middle of
// a rewrite, and does not check dominance.
func IsWellFormed(op store.Op) bool {
	v := verifier{passed: passedChecks{}}
	return v.isWellFormed(op)
}

func (v *verifier) isWellFormed(op store.Op) bool {
	isOpaque := op.Has(store.Opaque)
	if !isOpaque && v.definition(op, v.planOf(op), nil) != nil {
		return false
	}
	for region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				if !v.isWellFormed(inner) {
					return false
				}
			}
			if blockEnd(op, block) != nil {
				return false
			}
		}
	}
	return isOpaque || v.planOf(op).runHook(op) == nil
}
