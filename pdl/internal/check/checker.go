// Package check resolves the names in PDLL, checks its kinds, and hands each pattern to package lower. It goes on after
// an error, so that one run reports several, and stays silent about whatever follows from an error that it has reported.
package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/parse"
)

// maxErrors is the number of errors after which no more are reported.
const maxErrors = 50

// Options say where a file's includes and dialects come from.
type Options struct {
	Search include.Search
	// IsInLibrary is set if the file itself is in the first of Search.Libraries, and not on disk.
	IsInLibrary bool
	Dialects    syntax.Dialects // nil for the builtin ones
	// Index, if set, is filled in.
	Index *Index
}

// section says what code may do.
type section uint8

const (
	topLevel     section = iota
	matching             // a pattern, before its change
	constraining         // a Constraint's body
	rewriting
)

// A context is the surroundings of the code being checked. A function's body starts a new one.
type context struct {
	section  section
	function string // the name of the one being checked
	// block is the Block of the innermost region pattern, and lastOp the op expression that ends it.
	block  lower.Term
	lastOp *ast.Operation
	// inChoice is set within the sides of ||.
	inChoice bool
	// isNested is set within a loop or a branch, and afterIf within the condition of one.
	isNested, afterIf bool
}

type checker struct {
	Options
	context
	includes
	file    *pattern.File
	lowerer lower.Lowerer

	names   map[string]*symbol
	library map[string]*symbol // std.pdll's, which any declaration may shadow
	// unread holds the prototypes of std.pdll whose names nothing has used yet.
	unread map[string][]diag.Span
	locals []*symbol // in the order of their declarations

	anonymousNatives int

	messages diag.List
	errors   int
	faulty   bool // the current declaration cannot be lowered
	muted    bool // it has syntax errors, from which others may follow
}

// File compiles PDLL. It returns errors and warnings in the order of the text; with errors, the file lacks the faulty patterns.
func File(source *diag.Source, options Options) (*pattern.File, diag.List) {
	c := newChecker(options)
	at := include.OnDisk(source.Name())
	if c.IsInLibrary {
		at = c.Search.InLibrary(0, source.Name())
	}
	c.checkFile(source, at)
	return c.file, c.noteIncludes(c.messages)
}

func newChecker(options Options) *checker {
	if options.Dialects == nil {
		options.Dialects = (*syntax.DialectsHandle)(dialect.Builtin()).Dialects()
	}
	c := &checker{Options: options, file: &pattern.File{Dialects: options.Dialects}, names: map[string]*symbol{}, library: map[string]*symbol{}}
	c.lowerer.CheckLiteral = (&literals{file: c.file}).check
	return c
}

func (c *checker) errorf(span diag.Span, format string, args ...any) {
	c.report(diag.Errorf(span, format, args...))
}

func (c *checker) report(messages ...*diag.Error) {
	for _, message := range messages {
		c.faulty = c.faulty || !message.Warning
		if c.muted || c.errors >= maxErrors {
			continue
		}
		c.messages = append(c.messages, message)
		if !message.Warning {
			c.errors++
		}
	}
}

func (c *checker) checkDeclarations(text diag.Span) {
	isConservative := false
	for declaration, syntaxErrors := range parse.Declarations(text) {
		c.faulty, c.muted = false, false
		c.report(syntaxErrors...)
		c.muted = c.faulty
		switch d := declaration.(type) {
		case *ast.Pattern:
			c.pattern(d, isConservative)
		case *ast.Function:
			c.declareFunction(d)
		case *ast.Step:
			c.step(d)
		case *ast.Include:
			c.include(d)
		case *ast.Once:
			c.includeOnce()
		case *ast.Conservative:
			isConservative = true
		case *ast.Broken:
			c.declare(&symbol{name: d.Name, kind: brokenSymbol, faulty: true})
		}
		if c.errors >= maxErrors && c.Index == nil {
			return
		}
	}
}
