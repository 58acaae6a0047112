package rewrite

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/rawtext"
)

// opaqueWarnings warns, once for each name, of opaque ops that a pattern looks for or that hold what it looks for.
func (e *Engine) opaqueWarnings(m *store.Module) (warnings diag.List) {
	if len(e.stages) == 0 {
		return nil
	}
	warned := map[*store.OpName]bool{}
	for _, op := range m.OpaqueOps {
		name := op.Name()
		if op.Erased() || warned[name] {
			continue
		}
		if e.seeks(name.Text) {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched here because its syntax is unknown; %s", name.Text, edit.OpaqueAdvice(op)))
		} else if inner := e.soughtIn(op); inner != "" {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched inside '%s', whose syntax is unknown; %s", inner, name.Text, edit.OpaqueAdvice(op)))
		}
	}
	return warnings
}

// soughtIn returns a name that a pattern looks for and that stands in the own text of an opaque op, or "".
func (e *Engine) soughtIn(op store.Op) string {
	for _, text := range rawtext.OwnText(op) {
		for _, word := range rawtext.Words(text) {
			word = strings.Trim(word, `"`)
			if word == "return" && word != op.Name().Text {
				word = "func.return"
			}
			if e.seeks(word) {
				return word
			}
		}
	}
	return ""
}

func (e *Engine) seeks(name string) bool {
	return slices.ContainsFunc(e.stages, func(s stage) bool { return s.program != nil && s.program.Sought[name] })
}
