package driver

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/validate"
)

// runRewrite runs the rewrite of the variant that has just matched root, and validates it if that is asked for.
func (w *worker) runRewrite(root store.Op, variant *compiled.Variant) error {
	if !w.Validate {
		return w.machine.Rewrite(variant, w.editor)
	}
	if w.validator == nil {
		w.validator = validate.New(w.run.Context, w.Tolerance)
	}
	place := root.Place()
	verdict, err := w.validator.Check(w.machine.Matched(variant), w.editor, func() error { return w.machine.Rewrite(variant, w.editor) })
	switch {
	case err != nil:
		return err
	case verdict.Difference != "":
		pattern := w.Program.Patterns[variant.Pattern]
		return diag.Errorf(pattern.Span, "%s changes the result", pattern).Note(place, "%s", verdict.Difference)
	case verdict.Unchecked != "":
		w.unchecked++
	default:
		w.validated++
	}
	if w.event != nil {
		w.event.Unchecked = verdict.Unchecked
	}
	return nil
}
