package verify

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/dominance"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// operands checks that op may use each of its operands.
func (v *verifier) operands(op store.Op) *Fault {
	for i := range op.NumOperands() {
		value := op.Operand(i)
		if v.dominance.Dominates(value, op) || v.mayComeLater(value, op) {
			continue
		}
		fault := unreachableUse(op, i)
		if ancestor := dominance.Ancestor(op, value); ancestor.Exists() && isLoadedCustom(ancestor.Parent()) {
			fault.misfit = ancestor.Parent()
		}
		if definer := value.Definer(); definer.Exists() {
			return fault.note(definer, "the value is defined here")
		} else if owner := value.Block().Parent(); owner.Exists() {
			return fault.note(owner, "the value is an argument of a block in this op")
		}
		return fault
	}
	return nil
}

// mayComeLater reports whether user may name a value that does not dominate it, for all that we know of the ops involved.
func (v *verifier) mayComeLater(value store.Value, user store.Op) bool {
	ancestor := dominance.Ancestor(user, value)
	if !ancestor.Exists() {
		return false
	}
	owner := ancestor.Parent()
	if !mayHoldGraph(owner) || !owner.Has(store.Opaque) && !ancestor.Block().Region().HasOneBlock() {
		return false
	}
	// The op may hold a graph. Edits may rely on that only if the input shows it for ops of that name.
	const placed = store.Fresh | store.Moved
	graphOps := &user.Module().GraphOps
	if v.afterEdits && (user.Has(placed|store.OperandsChanged) || ancestor.Has(placed) || !value.IsArgument() && value.Definer().Has(placed)) {
		_, isGraph := graphOps.Load(owner.Name())
		return isGraph
	}
	graphOps.LoadOrStore(owner.Name(), true)
	return true
}

// mayHoldGraph reports whether op's regions may be graphs although no trait says so: it has no definition, or C++ decides.
func mayHoldGraph(op store.Op) bool {
	return op.Def() == nil || op.Def().HasTrait("RegionKindInterface")
}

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
				return useAcross(barrier, op, i)
			}
			break
		}
		if !barrier.Exists() && (inner.Parent().HasTrait(ods.IsolatedFromAbove) || inner.Block().Region().MayBeIsolated()) {
			barrier = inner.Parent()
		}
	}
	return faultf(op, "has as operand %d a value whose definition does not dominate this use", i)
}

func useAcross(barrier, op store.Op, i int) *Fault {
	const format = "has as operand %d a value from outside '%s', %s"
	if barrier.Has(store.Opaque) {
		return faultf(op, format, i, barrier.Name().Text, "which is opaque and may be isolated from above")
	}
	fault := faultf(op, format, i, barrier.Name().Text, "which is isolated from above")
	if isLoadedCustom(barrier) {
		fault.misfit = barrier
	}
	return fault
}
