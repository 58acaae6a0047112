// Package pdll checks PDLL and hands each pattern to package lower. It goes on after an error, so that one run reports several,
// and stays silent about whatever follows from an error that it has reported.
package pdll

import (
	"io/fs"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/ast"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/lower"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/parse"
)

// maxErrors is the number of errors after which no more are reported.
const maxErrors = 50

// Options say where a file's includes and dialects come from.
type Options struct {
	IncludeDirs []string
	// Home, if set, holds the file itself, so its neighbours are sought there and not on disk.
	Home fs.FS
	// Libraries are searched after the disk.
	Libraries []fs.FS
	Dialects  *dialectset.Set // nil for the builtin ones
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
}

type checker struct {
	Options
	context
	includes
	file    *pattern.File
	lowerer lower.Lowerer

	names   map[string]*symbol
	library map[string]*symbol // std.pdll's, which any declaration may shadow
	locals  []*symbol          // in the order of their declarations

	anonymousNatives int

	messages diag.List
	errors   int
	faulty   bool // the current declaration cannot be lowered
	muted    bool // it has syntax errors, from which others may follow
}

// Check compiles PDLL. It returns errors and warnings in the order of the text; with errors, the file lacks the faulty patterns.
func Check(source *diag.Source, options Options) (*pattern.File, diag.List) {
	c := newChecker(options)
	c.checkFile(source, c.placeOf(source))
	return c.file, c.noteIncludes(c.messages)
}

func newChecker(options Options) *checker {
	if options.Dialects == nil {
		options.Dialects = dialectset.Builtin()
	}
	c := &checker{Options: options, file: &pattern.File{Dialects: options.Dialects}, names: map[string]*symbol{}, library: map[string]*symbol{}}
	c.lowerer.ParseLiteral = (&literals{file: c.file}).parse
	return c
}

func (c *checker) errorf(span diag.Span, format string, args ...any) {
	c.report(diag.Errorf(span, format, args...))
}

func (c *checker) report(messages ...*diag.Error) {
	for _, message := range messages {
		if c.faulty = c.faulty || !message.Warning; c.muted || c.errors >= maxErrors {
			continue
		}
		if c.messages = append(c.messages, message); !message.Warning {
			c.errors++
		}
	}
}

func (c *checker) checkDeclarations(source *diag.Source) {
	for declaration, syntaxErrors := range parse.Declarations(source) {
		c.faulty, c.muted = false, false
		c.report(syntaxErrors...)
		c.muted = c.faulty
		switch d := declaration.(type) {
		case *ast.Pattern:
			c.pattern(d)
		case *ast.Function:
			c.declareFunction(d)
		case *ast.Include:
			c.include(d)
		case *ast.Once:
			c.includeOnce()
		case *ast.Broken:
			c.declare(&symbol{name: d.Name, kind: brokenSymbol, faulty: true})
		}
		if c.errors >= maxErrors && c.Index == nil {
			return
		}
	}
}

func (c *checker) pattern(d *ast.Pattern) {
	p := &pattern.Pattern{Name: d.Name.Text, Span: d.Span}
	c.metadata(p, d.Meta)
	c.section = matching
	body := c.patternBody(d)
	c.closeScope(0, d.Span.End)
	c.section = topLevel
	c.declare(&symbol{name: d.Name, kind: PatternSymbol})
	if c.faulty {
		return
	}
	if c.report(c.lowerer.Lower(p, body, c.file.Dialects.Defs())...); !c.faulty {
		c.file.Patterns = append(c.file.Patterns, p)
	}
}

func (c *checker) patternBody(d *ast.Pattern) []lower.Term {
	body := make([]lower.Term, 0, len(d.Body.Statements))
	for i, statement := range d.Body.Statements {
		body = append(body, c.statement(statement))
		switch statement.(type) {
		case *ast.Erase, *ast.Replace, *ast.Rewrite:
			if rest := d.Body.Statements[i+1:]; len(rest) > 0 {
				c.errorf(rest[0].Place(), "nothing may follow a pattern's erase, replace or rewrite; put several changes inside 'rewrite ... with { }'")
				c.statements(rest)
			}
			return body
		}
	}
	if !c.faulty {
		c.errorf(d.Span, "a pattern must end with erase, replace or rewrite")
	}
	return body
}

func (c *checker) metadata(p *pattern.Pattern, entries []ast.Meta) {
	hasBenefit := false
	for _, meta := range entries {
		switch name := meta.Name.Text; {
		case name == "benefit" && hasBenefit, name == "recursion" && p.Recursion:
			c.errorf(meta.Name.Span, "'%s' is given twice", name)
		case name == "benefit" && meta.Value.Text != "":
			benefit, err := strconv.Atoi(meta.Value.Text)
			if err != nil || benefit > pattern.MaxBenefit {
				c.errorf(meta.Value.Span, "expected a benefit from 0 to %d, but found %s", pattern.MaxBenefit, meta.Value.Text)
			}
			p.Benefit, hasBenefit = benefit, true
		case name == "recursion" && meta.Value.Text == "":
			p.Recursion = true
		default:
			c.errorf(meta.Name.Span, "expected 'benefit(N)' or 'recursion' after 'with', but found '%s'", name)
		}
	}
}
