// Package parser reads MLIR text, in generic and custom syntax, or a binary file into an ir.Module.
//
// Nothing is dropped in silence. An op in a custom syntax that is not known is kept as an opaque op, and the ops in its regions
// are read like any others. What does not fit its definition, as in a file from another revision of MLIR, is kept as it is
// written, with a warning. What is wrong in every revision is an error with its place.
package parser

import (
	"context"
	"math"
	"runtime"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// An Option changes how Parse reads.
type Option func(*settings)

type settings struct {
	dialects       *dialect.Set
	strict         bool
	refusesMisfits bool
	unverified     bool
	workers        int
	start, end     int
	aliasesInOrder bool
	// noShortcuts is for tests; see store.Context.NoShortcuts.
	noShortcuts bool
}

// Dialects makes Parse use the set in place of dialect.Builtin.
func Dialects(set *dialect.Set) Option { return func(s *settings) { s.dialects = set } }

// Strict makes Parse refuse ops whose custom syntax is unknown, and implies RefuseMisfits.
// It also lets StableHLO and CHLO in generic syntax be printed in custom syntax.
func Strict() Option { return func(s *settings) { s.strict, s.refusesMisfits = true, true } }

// RefuseMisfits makes it an error, and not a warning, if an op, a type or an attribute does not fit its definition.
func RefuseMisfits() Option { return func(s *settings) { s.refusesMisfits = true } }

// Unverified makes Parse leave verification to the caller. The module must be verified before it is printed or rewritten.
func Unverified() Option { return func(s *settings) { s.unverified = true } }

// Workers sets how many goroutines may share a large text. The default is one for each core.
func Workers(n int) Option { return func(s *settings) { s.workers = max(1, n) } }

// Part makes Parse read only the bytes from start up to end. Lines still count from the start of the text.
func Part(start, end int) Option { return func(s *settings) { s.start, s.end = start, end } }

// Parse reads and verifies a module. name is what messages call the text.
// The text may also be MLIR bytecode, a StableHLO portable artifact or a file from jax.export, which are told by their first bytes.
// The module shares text, which must not change afterwards. An error is a diag.List.
func Parse(name string, text []byte, options ...Option) (*ir.Module, error) {
	return ParseSpan(diag.NewSource(name, text).Span(0, len(text)), options...)
}

// ParseSpan is like Parse for a stretch of a source. The parts of one source share its index of lines.
func ParseSpan(span diag.Span, options ...Option) (*ir.Module, error) {
	s := settings{workers: runtime.GOMAXPROCS(0), start: span.Start, end: span.End}
	for _, option := range options {
		option(&s)
	}
	if s.dialects == nil {
		s.dialects = dialect.Builtin()
	}
	span = span.Source.Span(s.start, s.end)
	if mlirbc.Is(span.Text()) {
		return parseBinary(span, s)
	}
	if fault := checkEncoding(span); fault != nil {
		return nil, diag.List{fault}
	}

	m, fault := readModule(span, s)
	if fault != nil {
		return nil, diag.List{fault}
	}
	if !s.unverified {
		if fault := verify.Module(context.Background(), m, s.workers); fault != nil {
			return nil, diag.List{fault.Error}
		}
	}
	return (*ir.Module)(m.Handle()), nil
}

func (s settings) newModule(span diag.Span) *store.Module {
	m := newModule((*syntax.DialectsHandle)(s.dialects).Dialects(), span)
	m.NoShortcuts = s.noShortcuts
	m.GenericDialects = genericDialects(m.Defs(), s.strict)
	return m
}

// readModule reads the text again, more of it in order, if the outcome may depend on timing. With helpers, it does for which
// of two clashing places is blamed, and for which of two spellings of a type comes first.
func readModule(span diag.Span, s settings) (*store.Module, *diag.Error) {
	p, fault := readOnce(span, s)
	switch {
	case p.isInRun:
		s.aliasesInOrder = true
	case p.hasShared && (fault != nil || len(p.written.unknown) > 0):
		s.workers = 1
	default:
		return p.module, fault
	}
	return readModule(span, s)
}

func readOnce(span diag.Span, s settings) (*parser, *diag.Error) {
	m := s.newModule(span)
	p := newParser(m, span, &file{strict: s.strict, refusesMisfits: s.refusesMisfits, workers: s.workers, aliasesInOrder: s.aliasesInOrder})
	p.mayCutBlocks, p.mayCutFunctions = s.workers > 1, s.workers > 1
	if size := span.End - span.Start; size >= leastTemplateText && !m.NoShortcuts {
		p.templates = newTemplateTable(size)
	}
	defer p.Editor.Close()
	defer p.stopChunks()
	fault := syntax.Catch(p.readFile)
	p.isClosed = true
	if !s.refusesMisfits {
		m.Misfits = p
	}
	return p, fault
}

func checkEncoding(span diag.Span) *diag.Error {
	text := span.Text()
	switch {
	case span.End >= math.MaxUint32:
		return diag.Errorf(span, "the file is 4 GiB or larger, which is past the limit")
	case strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff"):
		return diag.Errorf(span, "this is UTF-16 text; save it as UTF-8")
	}
	return nil
}
