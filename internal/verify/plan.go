package verify

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/suggest"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A plan is what there is to check for ops of one name.
type plan struct {
	def    *ods.Op
	traits ods.Traits
	hooks  *syntax.Op
	// misnamed is set if the dialect is known in full and has no such op.
	misnamed bool
}

func (v *verifier) planOf(op store.Op) *plan {
	p := v.plans.At(op.NameID())
	if *p == nil {
		name, dialects := op.Name(), syntax.DialectsOf(op.Context())
		*p = &plan{
			def: name.Def, traits: name.Traits, hooks: dialects.Op(name.Text),
			misnamed: name.Def == nil && name.Dialect != name.Text && dialects.IsComplete(name.Dialect),
		}
	}
	return *p
}

// definition checks op against its definition.
func (v *verifier) definition(op store.Op, p *plan) *Fault {
	if p.def == nil {
		if name := op.Name(); p.misnamed {
			return faultf(op, "is not an op of the %s dialect%s", name.Dialect, suggest.Hint(name.Text, op.Context().Defs().OpNames(name.Dialect)))
		}
		return nil
	}
	if known, remember := v.sound.has(op); !known {
		if problem := check(op, p.def); problem != nil {
			return faultf(op, "%s", problem)
		}
		if remember != nil {
			remember.sound = true
		}
	}
	if parents := p.def.Parents; len(parents) > 0 && !(op.Parent().Exists() && slices.Contains(parents, op.Parent().Name().Text)) {
		return faultf(op, "must be directly inside %s", oneOf(parents))
	}
	if p.traits.Has(ods.Symbol) {
		return symbol(op)
	}
	return nil
}

// runHook does what the op's dialect adds to the definition.
func (p *plan) runHook(op store.Op) *Fault {
	if p.hooks.Verify == nil && p.hooks.SuccessorOperands == nil || hasUnknownOperand(op) {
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
		return &Fault{Op: op, Error: located}
	}
	return faultf(op, "is not valid: %s", err)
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

// soundShapes remembers the combinations of name, attributes and types that have passed their definition's checks.
// Most ops repeat one that came shortly before.
type soundShapes [256]shapeEntry

type shapeEntry struct {
	shape
	sound bool
}

const mostShapeValues = 9

// A shape holds the ids of the name and the attributes, the number of operands, and then the types.
type shape [3 + mostShapeValues]uint32

// has reports whether an op like this one has passed. If not, it returns the entry to mark when it does, if any.
func (s *soundShapes) has(op store.Op) (bool, *shapeEntry) {
	operands, results := op.NumOperands(), op.NumResults()
	if operands+results > mostShapeValues || op.NumRegions() > 0 || op.NumSuccessors() > 0 {
		return false, nil
	}
	key := shape{op.NameID(), op.Attrs().ID(), uint32(operands)}
	for i := range operands {
		key[3+i] = op.Operand(i).TypeID()
	}
	for i := range results {
		key[3+operands+i] = op.Result(i).TypeID()
	}
	var hash uint32
	for _, word := range key[:3+operands+results] {
		hash = (hash + word) * 0x9E3779B1
	}
	entry := &s[hash>>24]
	if entry.shape != key {
		*entry = shapeEntry{shape: key}
	}
	return entry.sound, entry
}
