package rewrite

import (
	"iter"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// opaqueWarnings warns, once for each name, of opaque ops that a pattern looks for or that hold what it looks for.
func (e *Engine) opaqueWarnings(m *store.Module) (warnings diag.List) {
	const advice = "give its definition with --dialect"
	warned := map[*store.OpName]bool{}
	for _, op := range m.OpaqueOps {
		name := op.Name()
		if op.Erased() || warned[name] {
			continue
		}
		if e.program.Sought[name.Text] {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched here because its syntax is unknown; %s", name.Text, advice))
		} else if inner := e.soughtIn(op); inner != "" {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched inside '%s', whose syntax is unknown; %s", inner, name.Text, advice))
		}
	}
	return warnings
}

// soughtIn returns a name that a pattern looks for and that stands in the braces of an opaque op, or "".
func (e *Engine) soughtIn(op store.Op) string {
	_, body, _ := strings.Cut(op.Place().Text(), "{")
	for word := range words(body) {
		if word == "return" {
			word = "func.return"
		}
		if e.program.Sought[word] {
			return word
		}
	}
	return ""
}

// words yields the identifiers of text that are outside comments and have no sigil.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); {
			end := at + 1
			switch c := text[at]; {
			case strings.HasPrefix(text[at:], "//"):
				line, _, _ := strings.Cut(text[at:], "\n")
				end = at + len(line)
			case syntax.IsIdentifierPart(c) || strings.IndexByte("%^#!@", c) >= 0:
				for end < len(text) && syntax.IsIdentifierPart(text[end]) {
					end++
				}
				if syntax.IsIdentifierStart(c) && !yield(text[at:end]) {
					return
				}
			}
			at = end
		}
	}
}
