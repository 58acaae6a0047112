// Package parse turns PDLL text into syntax trees. Declarations and statements follow a participle grammar; expressions,
// which are most of the text, are read by hand. After an error it resumes at the next statement, so a half-typed file
// still gives a tree.
package parse

import (
	"iter"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// MaxNesting limits the depth of a syntax tree, and so of every walk over it.
const MaxNesting = 1000

// maxErrors limits the errors kept for one declaration.
const maxErrors = 20

// Declarations yields each top-level declaration with its syntax errors. With errors, the tree lacks the faulty statements,
// or is an *ast.Broken.
func Declarations(source *diag.Source) iter.Seq2[ast.Node, diag.List] {
	if len(source.Text()) >= readAheadFrom {
		return readAhead(declarations(source))
	}
	return declarations(source)
}

func declarations(source *diag.Source) iter.Seq2[ast.Node, diag.List] {
	return func(yield func(ast.Node, diag.List) bool) {
		text := source.Text()
		p := &parser{source: source, scanner: scanner{text: text, at: len(text) - len(strings.TrimPrefix(text, "\uFEFF"))}}
		p.declarationRules = ruleCache[declarationRule]{declarationGrammar, map[string]*declarationRule{}}
		p.statementRules = ruleCache[statementRule]{statementGrammar, map[string]*statementRule{}}
		p.advance()
		for p.token.kind != endOfFile {
			p.errors, p.braces = nil, 0
			if declaration := p.recovering(p.declaration, p.skipDeclaration); !yield(declaration, p.errors) {
				return
			}
		}
	}
}

type parser struct {
	source  *diag.Source
	scanner scanner
	token   token
	lastEnd int // of the token before
	braces  int // that are open before token
	depth   int
	pieces  []piece // of the outlines being read, innermost last
	errors  diag.List

	declarationRules ruleCache[declarationRule]
	statementRules   ruleCache[statementRule]
}

// A failure abandons the current statement by panicking.
type failure struct{ err *diag.Error }

func (p *parser) advance() token {
	t := p.token
	if t.kind == punctuation && t.text == "{" {
		p.braces++
	} else if t.kind == punctuation && t.text == "}" {
		p.braces--
	}
	p.lastEnd, p.token = t.end, p.scanner.next()
	return t
}

func (p *parser) peek() token {
	ahead := p.scanner
	return ahead.next()
}

func (p *parser) accept(text string) bool {
	if !p.token.is(text) {
		return false
	}
	p.advance()
	return true
}

// expect passes the token text; context completes the message "expected 'text' ...".
func (p *parser) expect(text, context string) {
	if !p.accept(text) {
		p.fail("'" + text + "' " + context)
	}
}

func (p *parser) fail(wanted string) { panic(failure{p.unexpected(p.token, wanted)}) }

func (p *parser) unexpected(found token, wanted string) *diag.Error {
	if found.kind == invalid {
		return diag.Errorf(p.span(found), "%s", found.text)
	}
	return diag.Errorf(p.span(found), "expected %s, but found %s", wanted, found.describe())
}

func (p *parser) report(err *diag.Error) {
	repeated := len(p.errors) > 0 && p.errors[len(p.errors)-1].Span.Start == err.Span.Start
	if !repeated && len(p.errors) < maxErrors {
		p.errors = append(p.errors, err)
	}
}

func (p *parser) span(t token) diag.Span { return p.source.Span(t.start, t.end) }

// since returns the place from start to the end of the last token passed.
func (p *parser) since(start int) ast.At {
	return ast.At{Span: p.source.Span(start, max(start, p.lastEnd))}
}

func (p *parser) name(t token) ast.Name {
	if t.kind == quoted {
		return ast.Name{Text: unquote(t.text), Span: p.span(t)}
	}
	return ast.Name{Text: t.text, Span: p.span(t)}
}

// deepen counts one more level of the tree. The caller restores depth.
func (p *parser) deepen() {
	if p.depth++; p.depth > MaxNesting {
		panic(failure{diag.Errorf(p.span(p.token), "this is nested too deeply; the limit is %d levels", MaxNesting)})
	}
}

// attempt returns what read gives, or the error with which it failed.
func (p *parser) attempt(read func()) (err *diag.Error) {
	depth, pieces := p.depth, len(p.pieces)
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			p.depth, p.pieces, err = depth, p.pieces[:pieces], r.err
		default:
			panic(r)
		}
	}()
	read()
	return nil
}

// recovering reads a declaration or a statement. If that fails, it reports the error, skips the rest and returns an *ast.Broken.
func (p *parser) recovering(read func() ast.Node, skip func(braces int)) (node ast.Node) {
	first, ahead, braces := p.token, p.scanner, p.braces
	err := p.attempt(func() { node = read() })
	if err == nil {
		return node
	}
	p.report(err)
	if p.token.start == first.start {
		p.advance()
	}
	skip(braces)
	broken := &ast.Broken{At: p.since(first.start)}
	if second := ahead.next(); second.kind == name && (first.is("let") || startsFunction(first)) {
		broken.Name = p.name(second)
	}
	return broken
}

// atDeclaration reports whether the token can only start a top-level declaration, even inside braces that were left open.
func (p *parser) atDeclaration() bool {
	return p.token.kind == endOfFile || p.token.kind == directive || p.token.is("Pattern") && p.startsLine()
}

// atNamePart reports whether the token continues a dotted name, and is not the statement below a half-typed one.
func (p *parser) atNamePart() bool {
	return p.token.kind == name || p.token.kind == keyword && !p.startsLine()
}

func (p *parser) startsLine() bool {
	return strings.Contains(p.scanner.text[min(p.lastEnd, p.token.start):p.token.start], "\n")
}

func (p *parser) skipDeclaration(int) {
	for !p.atDeclaration() {
		if p.braces <= 0 && p.startsLine() && startsFunction(p.token) {
			return
		}
		p.advance()
	}
}

func (p *parser) skipStatement(braces int) {
	for !p.atDeclaration() && p.braces >= braces {
		if p.braces == braces && (p.token.is("}") || p.accept(";") || startsStatement(p.token) && p.startsLine()) {
			return
		}
		p.advance()
	}
}

func startsStatement(t token) bool { return startsChange(t) || t.is("let") || t.is("return") }
func startsChange(t token) bool    { return t.is("erase") || t.is("replace") || t.is("rewrite") }
func startsFunction(t token) bool  { return t.is("Constraint") || t.is("Rewrite") }

func (p *parser) block() *ast.Block {
	open := p.advance()
	statements := p.statements(open)
	return &ast.Block{At: p.since(open.start), Statements: statements}
}

// statements reads up to and including the brace that closes open.
func (p *parser) statements(open token) (list []ast.Node) {
	p.deepen()
	for braces := p.braces; p.braces >= braces && !p.accept("}"); {
		if p.atDeclaration() {
			p.report(p.unexpected(p.token, "'}'").Note(p.span(open), "to close this"))
			break
		}
		list = append(list, p.recovering(p.statement, p.skipStatement))
	}
	p.depth--
	return list
}
