// Package lint warns of patterns that are valid but do not mean what they seem to: they trip over one of upstream's quirks,
// misspell a name, can never match, or always lose to another pattern.
package lint

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type linter struct {
	dialects     syntax.Dialects
	defs         *ods.Registry
	warnings     diag.List
	misspellings int
}

// File returns the warnings for a file. Those inside a function are repeated for each call.
func File(file *pattern.File) diag.List {
	l := &linter{dialects: file.Dialects, defs: file.Dialects.Defs()}
	for _, p := range file.Patterns {
		var impossible *diag.Error
		possible := false
		for _, v := range p.Variants {
			l.variant(v)
			if reason := l.impossible(v); reason == nil {
				possible = true
			} else if impossible == nil {
				impossible = reason
			}
		}
		if !possible && impossible != nil {
			impossible.Message = fmt.Sprintf("%s can never match: %s", subject(p), impossible.Message)
			l.warnings = append(l.warnings, impossible)
		}
	}
	return append(l.warnings, shadowed(file.Patterns)...)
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

func (l *linter) variant(v *pattern.Variant) {
	for n := range v.Nodes() {
		switch {
		case n.Form == pattern.FormOperation:
			def := l.defs.Op(n.OpName)
			if l.spelling(n); v.InMatch(n) {
				l.overlap(n, n.Args, def != nil && def.Traits.Has(ods.AttrSizedOperandSegments), "operand")
				l.overlap(n, n.ResultTypes, def != nil && def.Traits.Has(ods.AttrSizedResultSegments), "result")
			}
		case n.Form == pattern.FormCall:
			l.argumentSpelling(n)
		case n.Form == pattern.FormResults && n.Index != pattern.AllResults && v.InMatch(n):
			def := l.defs.Op(n.Parent.OpName)
			if def != nil && n.Index < len(def.Results)-1 && !def.Traits.Has(ods.AttrSizedResultSegments) {
				l.warnf(n.Span, "a result group runs to the end of the results, so this one of '%s' takes in those after it, "+
					"and as one Value does not match; take it by number inside a Constraint whose parameter is a plain Op", def.Name)
			}
		}
	}
	l.repeatedTypeRanges(v)
}

// overlap warns of the first range that is not last in a list that has no segments.
func (l *linter) overlap(op *pattern.Node, entries []*pattern.Node, hasSegments bool, noun string) {
	at := slices.IndexFunc(entries, func(n *pattern.Node) bool { return n.Kind.IsRange() })
	if hasSegments || at < 0 || at == len(entries)-1 {
		return
	}
	entry, span := entries[at], op.Span
	if entry.Span.Source == span.Source && span.Start <= entry.Span.Start && entry.Span.End <= span.End {
		span = entry.Span
	}
	if entry.Form == pattern.FormResults && entry.Index == pattern.AllResults {
		l.warnf(span, "an op as an operand stands for all its results, which must here be all the remaining operands; write '.0' after it for its first result")
	} else {
		l.warnf(span, "%s runs to the last %s, so it overlaps the entries after it; put a range last, and take it apart by indexing", entry, noun)
	}
}

func (l *linter) repeatedTypeRanges(v *pattern.Variant) {
	seen := map[*pattern.Node]bool{}
	for _, n := range v.Match {
		if n.Form == pattern.FormCall {
			continue
		}
		for input := range n.Inputs() {
			if input.Form != pattern.FormTypes || input.IsLiteral {
				continue
			}
			if seen[input] {
				l.warnf(n.Span, "%s is used again here, but a TypeRange is never compared; declare a second one and test them with '=='", input)
			}
			seen[input] = true
		}
	}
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
