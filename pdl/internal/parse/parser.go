// Package parse turns PDLL text into syntax trees. Declarations and statements follow the participle rules in grammar.go,
// which call the parser's methods for expressions and changes. After an error it resumes at the next statement,
// so a half-typed file still gives a tree.
package parse

import (
	"iter"
	"reflect"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// MaxNesting limits the depth of a syntax tree, and so of every walk over it.
const MaxNesting = 1000

// maxErrors limits the errors kept for one declaration.
const maxErrors = 20

// Declarations yields each top-level declaration with its syntax errors. With errors, the tree lacks the faulty statements,
// or is an *ast.Broken.
func Declarations(span diag.Span) iter.Seq2[ast.Node, diag.List] {
	if len(span.Text()) >= readAheadFrom {
		return readAhead(declarations(span))
	}
	return declarations(span)
}

func declarations(span diag.Span) iter.Seq2[ast.Node, diag.List] {
	return func(yield func(ast.Node, diag.List) bool) {
		text := span.Source.Text()[:span.End]
		s := &scanner{text: text, at: len(text) - len(strings.TrimPrefix(span.Text(), "\uFEFF"))}
		for s.at < len(text) {
			for _, d := range readPassage(span.Source, s) {
				if !yield(d.declaration, d.errors) {
					return
				}
			}
		}
	}
}

type parsed struct {
	declaration ast.Node
	errors      diag.List
}

func readPassage(source *diag.Source, s *scanner) (list []parsed) {
	p := parsers.Get().(*parser)
	p.state = state{source: source, tokens: p.buffer.fill(s)}
	p.moveTo(p.tokens.Checkpoint)
	for p.token.kind != endOfFile {
		p.errors = nil
		declaration := p.recovering(p.declaration, p.endsDeclaration)
		list = append(list, parsed{declaration, p.errors})
	}
	p.state = state{}
	parsers.Put(p)
	return list
}

type parser struct {
	options  []participle.Option
	grammars map[reflect.Type]any // a *participle.Parser for each rule
	buffer   tokenBuffer
	state
}

type state struct {
	source  *diag.Source
	tokens  lexer.PeekingLexer
	token   token // the next of tokens
	lastEnd int   // of the token before
	depth   int
	errors  diag.List
	// inHeader is set between an "if" or a "for" and its block.
	inHeader bool
	// isProbing is set while continuations tries a token.
	isProbing bool
}

// A failure abandons the current statement by panicking.
type failure struct{ err *diag.Error }

func (p *parser) moveTo(at lexer.Checkpoint) {
	p.tokens.LoadCheckpoint(at)
	p.token = tokenOf(p.tokens.Peek())
	if i := at.RawCursor(); i > 0 {
		p.lastEnd = tokenOf(&p.tokens.Range(i-1, i)[0]).end
	}
}

func (p *parser) advance() token {
	t := p.token
	p.tokens.Next()
	p.lastEnd, p.token = t.end, tokenOf(p.tokens.Peek())
	return t
}

// peek returns the token after the current one.
func (p *parser) peek() token {
	ahead := p.tokens
	ahead.Next()
	return tokenOf(ahead.Peek())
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
	// Scanning again gives the fault of an invalid token, and the token after the end of a passage.
	if found.kind == invalid || found.kind == endOfFile {
		found = (&scanner{text: p.source.Text(), at: found.start}).next()
	}
	if found.kind == invalid {
		return diag.Errorf(p.span(found), "%s", found.text)
	}
	return diag.Errorf(p.span(found), "expected %s, but found %s", wanted, found.describe())
}

func (p *parser) report(err *diag.Error) {
	if p.reportsAt(err.Span.Start) {
		p.errors = append(p.errors, err)
	}
}

// reportsAt reports whether an error at that offset is worth keeping.
func (p *parser) reportsAt(offset int) bool {
	repeated := len(p.errors) > 0 && p.errors[len(p.errors)-1].Span.Start == offset
	return !repeated && !p.isProbing && len(p.errors) < maxErrors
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

// attempt returns the error with which read failed, if it did.
func (p *parser) attempt(read func()) (err *diag.Error) {
	depth := p.depth
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			p.depth, p.inHeader, err = depth, false, r.err
		default:
			panic(r)
		}
	}()
	read()
	return nil
}

// recovering reads a declaration or a statement. If that fails, it reports the error, skips to a token for which ends
// holds, and returns an *ast.Broken. ends is told how many of the braces since the start are open.
func (p *parser) recovering(read func() ast.Node, ends func(braces int) bool) (node ast.Node) {
	first, second, start := p.token, p.peek(), p.tokens.Checkpoint
	err := p.attempt(func() { node = read() })
	if err == nil {
		return node
	}
	p.report(err)
	failedAt := max(p.token.start, first.end)
	p.moveTo(start)
	for braces := 0; p.token.kind != endOfFile && (p.token.start < failedAt || !p.atDeclaration() && !ends(braces)); {
		if t := p.advance(); t.is("{") || t.is("}") {
			braces += t.nesting()
		}
	}
	broken := &ast.Broken{At: p.since(first.start)}
	if second.kind == name && (first.is("let") || startsFunction(first)) {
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
	return strings.Contains(p.source.Text()[min(p.lastEnd, p.token.start):p.token.start], "\n")
}

func (p *parser) endsDeclaration(braces int) bool {
	return braces <= 0 && p.startsLine() && (startsFunction(p.token) || p.token.is("Then"))
}

func (p *parser) endsStatement(braces int) bool {
	return braces <= 0 && (p.token.is("}") || p.accept(";") || (startsStatement(p.token) || p.atControl()) && p.startsLine())
}

func startsStatement(t token) bool {
	return t.is("let") || t.is("return") || startsChange(t)
}

func startsChange(t token) bool { return t.is("erase") || t.is("replace") || t.is("rewrite") }

func startsFunction(t token) bool { return t.is("Constraint") || t.is("Rewrite") }
