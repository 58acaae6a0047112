package rewrite

import (
	"cmp"
	"context"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// verify checks a module that has been rewritten, and blames a fault on the pattern that last touched the op.
func (e *Engine) verify(ctx context.Context, m *store.Module, report driver.Report) error {
	fault := retypedOpaqueOperand(m)
	if fault == nil {
		fault = verify.Edits(ctx, m, e.config.Workers)
	}
	if fault == nil {
		return ctx.Err()
	}
	site := e.lastEdit(fault, report)
	if site == nil {
		fault.Error.Message = "after rewriting, " + fault.Error.Message
		return fault.Error.Note(diag.Span{}, "the patterns that fired: %s", e.firedPatterns(report))
	}
	culprit := e.program.Patterns[site.Pattern]
	fault.Error.Message = "after " + culprit.String() + ", " + fault.Error.Message
	if form := site.Node.Form; fault.Op.Has(store.Fresh|store.Opaque) || form != pattern.FormReplace && form != pattern.FormErase {
		return fault.Error.Note(site.Node.Span, "%s made its edit here", culprit)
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

// lastEdit returns the edit nearest to the fault, or nil.
func (e *Engine) lastEdit(fault *verify.Fault, report driver.Report) *compiled.Site {
	var origins []uint32
	add := func(ops ...store.Op) {
		for _, op := range ops {
			if op.Exists() && op.Origin() != 0 {
				origins = append(origins, op.Origin())
			}
		}
	}
	add(fault.Op, fault.Related)
	for _, entry := range fault.Op.Attrs().Entries {
		if origin := report.ErasedSymbols[entry.Value.Text]; entry.Value.Kind == store.SymbolRefAttr && origin != 0 {
			origins = append(origins, origin)
		}
	}
	// A block that lost its terminator marks its op, and a terminator may no longer suit the op around it.
	add(fault.Op.Parent(), fault.Op.Next(), fault.Op.Prev())
	for _, v := range fault.Op.Operands().All() {
		add(v.Definer())
	}
	for nested := range fault.Op.Walk() {
		add(nested)
	}
	for _, origin := range origins {
		if site := e.program.SiteAt(origin); site != nil {
			return site
		}
	}
	return nil
}

// firedPatterns names the patterns that fired.
func (e *Engine) firedPatterns(report driver.Report) string {
	var fired []*pattern.Pattern
	for i, count := range report.Counts {
		if count > 0 {
			fired = append(fired, e.file.Patterns[i])
		}
	}
	return cmp.Or(phrase.List(fired, (*pattern.Pattern).Label), "none")
}
