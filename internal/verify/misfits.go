package verify

import (
	"context"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// keepMisfits hands over each op that breaks a rule of its definition, and returns the first fault of any other kind.
// An op's checks may look at other ops, so they are repeated until no more ops lose their definitions.
func keepMisfits(ctx context.Context, m *store.Module, misfits store.Misfits) *Fault {
	defer misfits.Done()
	for {
		v := newVerifier(ctx, m, false)
		v.misfits = misfits
		fault := v.keepMisfit(m.Top, v.op(m.Top, v.planOf(m.Top)))
		switch {
		case ctx.Err() != nil:
			return nil
		case v.kept == 0:
			return fault
		}
	}
}

// keepMisfit hands op over if the fault is against its definition, and returns what is then still wrong with it.
func (v *verifier) keepMisfit(op store.Op, fault *Fault) *Fault {
	if fault == nil || fault.misfit != op || op.Name().IsUnregistered || op.Has(store.Opaque) {
		return fault
	}
	isInHiddenRegion := op.Parent().Exists() && op.Block().Region().Span().IsEmpty()
	if op.Module().Binary == nil && (op.Has(store.Implicit) || isInHiddenRegion) {
		return fault.byRuleOf(op.Parent()) // whose syntax implies it
	}
	reason, isOwn := strings.CutPrefix(fault.Error.Message, "'"+op.Name().Text+"' op ")
	if isOwn {
		reason = "it " + reason
	}
	v.misfits.Keep(op, reason)
	v.kept++
	return v.op(op, v.planOf(op))
}

// isLoadedCustom reports whether op would be opaque but for a definition that the user has given.
// Such an op takes the blame for any fault that only its definition shows.
func isLoadedCustom(op store.Op) bool {
	return op.Exists() && op.Def() != nil && op.Def().Span.Source != nil && !op.Has(store.WrittenGeneric)
}
