// Package lint warns of patterns that are valid but do not mean what they seem to: they misspell a name, can never match,
// or always lose to another pattern. One whose literal can never fit gets a Fault.
package lint

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type linter struct {
	dialects     syntax.Dialects
	defs         *ods.Registry
	warnings     diag.List
	misspellings int
	scratch      *store.Module // in which literals are tried
}

// File returns the warnings for a file. Those inside a function are repeated for each call.
func File(file *pattern.File) diag.List {
	l := &linter{dialects: file.Dialects, defs: file.Dialects.Defs()}
	for _, p := range file.Patterns {
		var impossible *diag.Error
		possible := false
		for _, v := range p.Variants {
			l.spellings(v)
			if reason := l.impossible(v); reason == nil {
				possible = true
			} else if impossible == nil {
				impossible = reason
			}
		}
		if possible {
			continue
		}
		impossible.Message = fmt.Sprintf("%s can never match: %s", subject(p), impossible.Message)
		if impossible.Warning {
			l.warnings = append(l.warnings, impossible)
		} else {
			p.Fault = cmp.Or(p.Fault, impossible)
		}
	}
	for patterns, step := range file.Stages() {
		for _, f := range step.Functions() {
			for _, v := range f.Variants {
				l.spellings(v)
			}
		}
		l.warnings = append(l.warnings, shadowed(patterns)...)
	}
	return l.warnings
}

func subject(p *pattern.Pattern) string {
	if p.Name == "" {
		return "this pattern"
	}
	return p.String()
}

func (l *linter) warnf(span diag.Span, format string, args ...any) {
	l.warnings = append(l.warnings, diag.Warningf(span, format, args...))
}

// Distinct drops the messages that repeat an earlier one, as those about an inlined function do.
func Distinct(messages diag.List) diag.List {
	type key struct {
		span    diag.Span
		message string
	}
	var distinct diag.List
	seen := map[key]bool{}
	for _, m := range messages {
		if !seen[key{m.Span, m.Message}] {
			seen[key{m.Span, m.Message}], distinct = true, append(distinct, m)
		}
	}
	return distinct
}
