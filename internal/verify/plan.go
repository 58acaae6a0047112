package verify

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A plan is what there is to check for ops of one name.
type plan struct {
	def    *ods.Op
	traits ods.Traits
	hooks  *syntax.Op
	// misnamed is set if the dialect is known in full and has no such op.
	misnamed bool
	// isPlaced is set if the op around it matters, and hasHook if its dialect has something to check.
	isPlaced, hasHook bool
	// verifiesBySignature is set if the hook looks only at the op's signature, and at the symbols that this names.
	verifiesBySignature bool
}

func (v *verifier) planOf(op store.Op) *plan {
	p := v.plans.At(op.NameID())
	if *p == nil {
		*p = newPlan(op)
	}
	return *p
}

func newPlan(op store.Op) *plan {
	name, dialects := op.Name(), syntax.DialectsOf(op.Context())
	hooks := syntax.HooksOf(op)
	p := &plan{
		def: name.Def, traits: name.Traits, hooks: hooks,
		misnamed: name.Def == nil && !name.IsUnregistered && name.Dialect != name.Text && dialects.IsComplete(name.Dialect),
		isPlaced: name.Def != nil && (len(name.Def.Parents) > 0 || name.Traits.Has(ods.Symbol)),
		hasHook:  hooks.Verify != nil || hooks.SuccessorOperands != nil,
	}
	if p.hasHook && !p.isPlaced && !hooks.LooksAround && !p.traits.Has(ods.IsTerminator) {
		p.verifiesBySignature = dialects.Dialect(name.Dialect).VerifiesBySignature
	}
	return p
}

// definition checks op against its definition. like, which may be nil, tells of the ops with the same signature.
func (v *verifier) definition(op store.Op, p *plan, like *passedOp) *Fault {
	if p.def == nil {
		if name := op.Name(); p.misnamed {
			return faultf(op, "is not an op of the %s dialect%s", name.Dialect, phrase.SlipHint(name.Text, op.Context().Defs().OpNames(name.Dialect)))
		}
		return nil
	}
	if like == nil || !like.passed {
		if problem := v.check(op, p.def); problem != nil {
			return faultf(op, "%s", problem)
		}
		if like != nil {
			like.passed = true
		}
	}
	if p.isPlaced {
		return placement(op, p)
	}
	return nil
}

// placement checks what op's definition says of the op around it.
func placement(op store.Op, p *plan) *Fault {
	if parents := p.def.Parents; len(parents) > 0 && (!op.Parent().Exists() || !slices.Contains(parents, op.Parent().Name().Original())) {
		return faultf(op, "must be directly inside %s", oneOf(parents))
	}
	if p.traits.Has(ods.Symbol) {
		return symbol(op)
	}
	return nil
}

// runHook does what the op's dialect adds to the definition.
func (p *plan) runHook(op store.Op) *Fault {
	if !p.hasHook || hasUnknownOperand(op) {
		return nil
	}
	// Such a hook relies on what the definition of the op around it demands.
	if (p.isPlaced || p.traits.Has(ods.IsTerminator) && op.NumSuccessors() == 0) && op.Parent().Exists() && op.Parent().Name().IsUnregistered {
		return nil
	}
	var err error
	if p.hooks.Verify != nil {
		err = p.hooks.Verify(op)
	}
	if err == nil && p.hooks.SuccessorOperands != nil {
		err = checkBranches(op, p.hooks)
	}
	if err == nil {
		return nil
	}
	if located, ok := errors.AsType[*diag.Error](err); ok {
		return &Fault{Op: op, Error: located, misfit: op}
	}
	fault := faultf(op, "is not valid: %s", err)
	if !errors.Is(err, syntax.ErrUndefined) {
		fault.misfit = op
	}
	return fault
}

// hasUnknownOperand reports whether op uses the result of an opaque op and says nothing of its type.
func hasUnknownOperand(op store.Op) bool {
	if len(op.Module().OpaqueOps) > 0 {
		for _, operand := range op.Operands().All() {
			if operand.Type().Kind == store.UnknownType {
				return true
			}
		}
	}
	return false
}
