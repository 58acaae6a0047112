package dialect

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// mostChecksOfFormat bounds how many of the ops that share a format are compiled on loading, since one rule may cover
// hundreds. If the format does not suit one of the rest, that op stays opaque and OpProblem says why.
const mostChecksOfFormat = 32

// check returns the faults in the formats that were loaded at run time.
func (s *set) check(loaded *ods.Definitions) error {
	var faults diag.List
	checks := map[diag.Span]int{}
	report := func(problemOf func(string) error, name string, formatSpan, span diag.Span) {
		span = cmp.Or(formatSpan, span)
		if span.Source == nil || checks[span] == mostChecksOfFormat {
			return
		}
		checks[span]++
		if fault := faultOf(problemOf(name), name, span); fault != nil {
			faults = append(faults, fault)
		}
	}
	for _, def := range loaded.Ops {
		report(s.OpProblem, def.Name, def.FormatSpan, def.Span)
	}
	for _, def := range loaded.Types {
		report(s.TypeProblem, def.Name, def.FormatSpan, def.Span)
	}
	for _, def := range loaded.Attrs {
		report(s.AttrProblem, def.Name, def.FormatSpan, def.Span)
	}
	if len(faults) > 0 {
		return faults
	}
	return nil
}

// faultOf returns the error for a problem that is a mistake, and nil for one that is only a want of C++.
func faultOf(problem error, name string, span diag.Span) *diag.Error {
	if problem == nil {
		return nil
	}
	if fault := (*format.Fault)(nil); errors.As(problem, &fault) {
		return diag.Errorf(placeOf(fault, span), "in the format of '%s': %s", name, fault.Message)
	}
	if _, rest, isStd := strings.Cut(problem.Error(), "custom<std::"); isStd {
		directive, _, _ := strings.Cut(rest, ">")
		return diag.Errorf(span, "in the format of '%s': there is no directive std::%s that takes these arguments; mlir-rewrite/Syntax.td lists them", name, directive)
	}
	return nil
}

// placeOf finds a fault within the span of its format, whose white space has been tidied since.
func placeOf(fault *format.Fault, span diag.Span) diag.Span {
	source, offsets := withoutSpace(span.Text())
	whole, _ := withoutSpace(fault.Format)
	before, _ := withoutSpace(fault.Format[:fault.Offset])
	if start := strings.Index(source, whole); start >= 0 && start+len(before) < len(offsets) {
		span.Start += offsets[start+len(before)]
		span.End = span.Start
	}
	return span
}

// withoutSpace returns the bytes of text that are not white space, and where each of them was.
func withoutSpace(text string) (kept string, offsets []int) {
	var rest []byte
	for i, c := range []byte(text) {
		if c > ' ' {
			rest = append(rest, c)
			offsets = append(offsets, i)
		}
	}
	return string(rest), offsets
}
