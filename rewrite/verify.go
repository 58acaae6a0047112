package rewrite

import (
	"context"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// verify checks a module that has been rewritten, and blames a fault on the pattern that last touched the op.
func (e *Engine) verify(ctx context.Context, m *store.Module) error {
	fault := retypedOpaqueOperand(m)
	if fault == nil {
		fault = verify.Module(ctx, m, e.config.Workers)
	}
	if fault == nil {
		return ctx.Err()
	}
	touched := e.lastTouched(fault)
	if !touched.Exists() {
		fault.Error.Message = "after rewriting, " + fault.Error.Message
		return fault.Error
	}
	site := e.program.SiteAt(touched.Origin())
	culprit := code.Mention(e.program.Patterns[site.Pattern])
	fault.Error.Message = "after " + culprit + ", " + fault.Error.Message
	if form := site.Node.Form; fault.Op.Has(store.Fresh|store.Opaque) || form != pattern.FormReplace && form != pattern.FormErase {
		return fault.Error.Note(site.Node.Span, "%s last touched the '%s' here", culprit, touched.Name().Text)
	}
	// The op is as the user wrote it, so the statement that took something from it is what needs fixing.
	blamed := diag.Errorf(site.Node.Span, "%s", fault.Error.Message).Note(fault.Error.Span, "the fault is in this '%s'", fault.Op.Name().Text)
	blamed.Notes = append(blamed.Notes, fault.Error.Notes...)
	return blamed
}

func retypedOpaqueOperand(m *store.Module) *verify.Fault {
	for _, op := range m.OpaqueOps {
		if !op.Erased() && op.Has(store.Outdated) {
			return &verify.Fault{Op: op, Error: diag.Errorf(op.Place(),
				"the types or attributes of '%s' have changed, but its syntax is unknown; give its definition with --dialect", op.Name().Text)}
		}
	}
	return nil
}

// lastTouched returns the op nearest to the fault that a pattern edited, or none.
func (e *Engine) lastTouched(fault *verify.Fault) store.Op {
	isTouched := func(op store.Op) bool { return op.Exists() && e.program.SiteAt(op.Origin()) != nil }
	suspects := []store.Op{fault.Op, fault.Related, fault.Op.Next(), fault.Op.Prev()}
	for _, v := range fault.Op.Operands().All() {
		suspects = append(suspects, v.Definer())
	}
	suspects = append(suspects, fault.Op.Parent())
	for _, op := range suspects {
		if isTouched(op) {
			return op
		}
	}
	// A terminator may no longer suit the op around it, or a symbol its users anywhere.
	for _, around := range []store.Op{fault.Op, fault.Op.Module().Top} {
		for op := range around.Walk() {
			if isTouched(op) && (around == fault.Op || op.HasTrait(ods.Symbol|ods.SymbolTable)) {
				return op
			}
		}
	}
	return store.Op{}
}
