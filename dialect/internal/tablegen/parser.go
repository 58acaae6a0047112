package tablegen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

type parser struct {
	lexer    *lexer
	e        *evaluator
	token    token
	ahead    token // valid if hasAhead
	hasAhead bool
	previous diag.Span
	nesting  int

	classes      map[string]*class
	multiclasses map[string]*multiclass
	types        map[string]*valueType // built in, or named by deftype
	globals      map[string]Value      // named by defvar or defset

	names *names
	// overrides are the enclosing `let ... in`.
	overrides []override
	// deferred collects statements within a foreach, an if or a multiclass. Elsewhere they run at once.
	deferred   *block
	multiclass *multiclass
	// usedName is set when NAME is looked up.
	usedName bool
}

func newParser(l *lexer, e *evaluator) *parser {
	text := &valueType{kind: String}
	return &parser{
		lexer: l, e: e,
		classes: e.records.classes, multiclasses: map[string]*multiclass{}, globals: map[string]Value{},
		types: map[string]*valueType{"bit": {kind: Bit}, "int": {kind: Int}, "string": text, "code": text, "dag": {kind: Dag}},
	}
}

func (p *parser) advance() {
	p.previous = p.token.span
	if p.hasAhead {
		p.token, p.hasAhead = p.ahead, false
	} else {
		p.token = p.lexer.next()
	}
}

func (p *parser) peek() tokenKind {
	if !p.hasAhead {
		p.ahead, p.hasAhead = p.lexer.next(), true
	}
	return p.ahead.kind
}

func (p *parser) accept(kind tokenKind) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

// keyword returns the current token if it is a keyword, or "".
func (p *parser) keyword() string {
	if p.token.kind != tokenKeyword {
		return ""
	}
	return p.token.text
}

func (p *parser) acceptKeyword(word string) bool {
	return p.keyword() == word && p.accept(tokenKeyword)
}

func (p *parser) unexpected(wanted string) *diag.Error {
	return diag.Errorf(p.token.span, "expected %s, but found %s", wanted, p.token.describe())
}

func (p *parser) expect(punctuation tokenKind, context string) {
	if !p.accept(punctuation) {
		panic(p.unexpected(fmt.Sprintf("'%c' %s", punctuation, context)))
	}
}

func (p *parser) expectKeyword(word, context string) {
	if !p.acceptKeyword(word) {
		panic(p.unexpected(fmt.Sprintf("'%s' %s", word, context)))
	}
}

func (p *parser) take(kind tokenKind, wanted string) token {
	t := p.token
	if !p.accept(kind) {
		panic(p.unexpected(wanted))
	}
	return t
}

// separated parses items with commas between them, up to and including closer. It reports whether a comma came last.
func (p *parser) separated(closer tokenKind, item func()) (endsInComma bool) {
	opener := p.previous
	for !p.accept(closer) {
		item()
		endsInComma = p.accept(',')
		if !endsInComma && p.token.kind != closer {
			panic(p.unexpected(fmt.Sprintf("',' or '%c'", closer)).Note(opener, "the list starts here"))
		}
	}
	return endsInComma
}

// braced parses items up to and including the brace that closes the one just read.
func (p *parser) braced(item func()) {
	opener := p.previous
	for !p.accept('}') {
		if p.token.kind == tokenEnd {
			panic(p.unexpected("'}'").Note(opener, "the brace is opened here"))
		}
		item()
	}
}

// from returns the place from start to the end of the previous token.
func (p *parser) from(start diag.Span) place {
	if p.previous.Source == start.Source && p.previous.End > start.End {
		start.End = p.previous.End
	}
	return place{start}
}

func (p *parser) nest() {
	p.nesting++
	if p.nesting > maxNesting {
		fail(p.token.span, "this is nested more than %d levels deep", maxNesting)
	}
}

func (p *parser) unnest() { p.nesting-- }

func (p *parser) valueType() *valueType {
	p.nest()
	defer p.unnest()
	name := p.token
	switch {
	case p.acceptKeyword("list"):
		return p.typeArgument().listOf()
	case p.acceptKeyword("bits"):
		p.expect('<', "after 'bits'")
		width := p.take(tokenInt, "the number of bits")
		if width.number < 0 || width.number > maxBitsWidth {
			fail(width.span, "the number of bits must be from 0 to %d, but is %d", maxBitsWidth, width.number)
		}
		p.expect('>', "after the number of bits")
		return &valueType{kind: Bits, width: int(width.number)}
	case (name.kind == tokenKeyword || name.kind == tokenWord) && p.types[name.text] != nil:
		p.advance()
		return p.types[name.text]
	}
	return &p.classNamed(p.take(tokenWord, "a type")).typ
}

func (p *parser) typeArgument() *valueType {
	p.expect('<', "and a type")
	t := p.valueType()
	p.expect('>', "after the type")
	return t
}

func (p *parser) classNamed(name token) *class {
	c := p.classes[name.text]
	if c == nil {
		fail(name.span, "there is no class named '%s'%s", name.text, phrase.Hint(name.text, slices.Sorted(maps.Keys(p.classes))))
	}
	return c
}
