package verify

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An openRegion is a region around the op at hand.
type openRegion struct {
	region store.Region
	// block and op are the op at hand, or the one around it, in this region.
	block store.Block
	op    store.Op

	isolated   bool
	ordered    bool        // a definition must come before its uses
	dominators *dominators // nil if there is one block
}

// operands checks that op may use each of its operands.
func (v *verifier) operands(op store.Op) *Fault {
	for i := range op.NumOperands() {
		value := op.Operand(i)
		if v.sees(value, op) {
			continue
		}
		fault := unreachableUse(op, i)
		if definer := value.Definer(); definer.Exists() {
			return fault.note(definer, "the value is defined here")
		} else if owner := value.Block().Parent(); owner.Exists() {
			return fault.note(owner, "the value is an argument of a block in this op")
		}
		return fault
	}
	return nil
}

func (v *verifier) sees(value store.Value, user store.Op) bool {
	block := value.Block()
	if !block.Exists() {
		return false
	}
	for i := len(v.regions) - 1; i >= 0; i-- {
		open := &v.regions[i]
		if open.block == block {
			return !open.ordered || value.IsArgument() || value.Definer().IsBefore(open.op) || !open.isReachable()
		}
		if open.region == block.Region() {
			// Whether an opaque op means the later value of that name, or one of its own, cannot be told.
			return open.dominators.dominates(block, open.block) || user.Has(store.Opaque) && !user.Has(store.Edited)
		}
		if open.isolated {
			break
		}
	}
	return false
}

func (r *openRegion) isReachable() bool { return r.dominators == nil || r.dominators.reaches(r.block) }

// unreachableUse says why op cannot use its operand i.
func unreachableUse(op store.Op, i int) *Fault {
	block := op.Operand(i).Block()
	if !block.Exists() {
		return faultf(op, "has as operand %d a value that was erased", i)
	}
	var barrier store.Op
	for inner := op; inner.Parent().Exists(); inner = inner.Parent() {
		if inner.Block().Region() == block.Region() {
			if barrier.Exists() {
				return faultf(op, "has as operand %d a value from outside '%s', which is isolated from above", i, barrier.Name().Text)
			}
			break
		}
		if !barrier.Exists() && inner.Parent().HasTrait(ods.IsolatedFromAbove) {
			barrier = inner.Parent()
		}
	}
	return faultf(op, "has as operand %d a value whose definition does not dominate this use", i)
}
