package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/carried"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxAliasDepth caps how deeply a type or attribute nests through its aliases, since a printer follows them by recursion.
// The debug information of SQLite goes about 3,000 deep.
const maxAliasDepth = 200_000

func (p *parser) readType() *store.Type {
	at := p.Pos()
	p.Nest()
	var t *store.Type
	if p.Peek() == '!' {
		t = p.readDialectType()
	} else {
		t = builtin.ReadType(&p.Reader)
	}
	p.Unnest()
	if t != nil {
		p.checkExtent(t.Extent(), at)
	}
	return t
}

// OptionalAttr implements syntax.Grammar.
func (p *parser) OptionalAttr(t *store.Type) *store.Attr {
	at := p.Pos()
	p.Nest()
	var a *store.Attr
	switch {
	case p.Peek() == '#':
		a = p.readDialectAttr(t)
	case p.At("affine_map"):
		a = p.spelledAttr(guessType(p.Rest()), func() *store.Attr { return builtin.ReadAttr(&p.Reader, t) })
	default:
		a = builtin.ReadAttr(&p.Reader, t)
	}
	p.Unnest()
	if a != nil {
		p.checkExtent(a.Extent(), at)
	}
	return a
}

func (p *parser) checkExtent(extent store.Extent, at int) {
	if extent.FullDepth > maxAliasDepth {
		p.FailAtf(at, "through its aliases, this is nested more than %d deep, which is the limit", maxAliasDepth)
	}
}

// A symbol is the text of a dialect's type or attribute: !dialect.body or !dialect<body>.
type symbol struct {
	name       string // up to the first <, with its sigil
	dialect    string // empty for an alias
	at         int
	start, end int // of the body
}

func (p *parser) readSymbol() symbol {
	text := p.Text()
	s := symbol{at: p.Pos()}
	s.name = p.Sigiled(p.Peek(), "a name after '"+text[s.at:s.at+1]+"'")
	nameEnd := p.End()
	end := nameEnd
	if end < len(text) && text[end] == '<' {
		end = p.BalancedEnd(end)
		p.Seek(end)
	}
	if dialect, _, dotted := strings.Cut(s.name[1:], "."); dotted {
		s.dialect, s.start, s.end = dialect, s.at+len(dialect)+2, end
	} else if end > nameEnd {
		s.dialect, s.start, s.end = dialect, nameEnd+1, end-1
	}
	if s.start > 0 && (!syntax.IsIdentifier(s.dialect)) {
		p.FailAtf(s.at, "expected the name of a dialect, but found '%s'", s.name)
	}
	return s
}

// definedName returns the dialect and the mnemonic, as in "llvm.ptr", and where the mnemonic ends.
func (p *parser) definedName(s symbol) (name string, end int) {
	inside := p.Scanner
	inside.Limit(s.end)
	inside.Seek(s.start)
	return s.dialect + "." + inside.OptionalKeyword(), inside.End()
}

// readBody runs read on the rest of a symbol's body, and then goes on from where it was.
func (p *parser) readBody(s symbol, from int, read func()) {
	outside := p.Scanner
	p.Limit(s.end)
	p.Seek(from)
	read()
	if !p.AtEnd() {
		p.Expected("the end of '" + s.name + "'")
	}
	p.Scanner = outside
}

func (p *parser) alias(s symbol) store.Alias {
	alias, ok := p.aliases[s.name]
	if !ok {
		p.FailAtf(s.at, "the alias '%s' is not defined above this use", s.name)
	}
	return alias
}

func (p *parser) readDialectType() (t *store.Type) {
	s := p.readSymbol()
	if s.dialect == "" {
		return p.alias(s).Type
	}
	name, bodyStart := p.definedName(s)
	if hooks := p.dialects.Type(name); hooks != nil {
		read := func() *store.Type {
			p.readBody(s, bodyStart, func() { t = hooks.Parse(&p.Reader) })
			return t
		}
		if carried.For(p.Ctx, s.dialect) == nil {
			return read()
		}
		t, _ = readCarried(p, s, read, func() *store.Type { return p.opaqueType(s) })
		return t
	}
	if p.dialects.IsComplete(s.dialect) && p.Ctx.Defs().Type(name) == nil {
		p.FailAtf(s.at, "the %s dialect has no type '!%s'", s.dialect, name)
	}
	return p.opaqueType(s)
}

func (p *parser) opaqueType(s symbol) *store.Type {
	return p.Ctx.Type(&store.Type{Kind: store.OpaqueType, Name: s.dialect, Text: p.opaqueBody(s)})
}

func (p *parser) readDialectAttr(t *store.Type) (a *store.Attr) {
	s := p.readSymbol()
	if s.dialect == "" {
		return p.alias(s).Attr
	}
	if p.AcceptByte(':') {
		t = p.Type()
	}
	name, bodyStart := p.definedName(s)
	if hooks := p.dialects.Attr(name); hooks != nil {
		read := func() *store.Attr {
			p.readBody(s, bodyStart, func() { a = hooks.Parse(&p.Reader, t) })
			return a
		}
		if carried.For(p.Ctx, s.dialect) == nil {
			return read()
		}
		value, meaning := readCarried(p, s, read, func() *store.Attr { return p.opaqueAttr(s, t) })
		if meaning != nil {
			p.meanings[value] = meaning
		}
		return value
	}
	if p.dialects.IsComplete(s.dialect) && p.Ctx.Defs().Attr(name) == nil {
		p.FailAtf(s.at, "the %s dialect has no attribute '#%s'", s.dialect, name)
	}
	return p.opaqueAttr(s, t)
}

func (p *parser) opaqueAttr(s symbol, t *store.Type) *store.Attr {
	if t == nil {
		t = p.Ctx.None
	}
	return p.Ctx.Attr(&store.Attr{Kind: store.OpaqueAttr, Name: s.dialect, Text: p.opaqueBody(s), Type: t})
}

// opaqueBody returns a symbol's body, the same whichever line ends the file has.
func (p *parser) opaqueBody(s symbol) string {
	return strings.ReplaceAll(p.Text()[s.start:s.end], "\r\n", "\n")
}

// TypeBody implements syntax.Grammar.
func (p *parser) TypeBody(name string) *store.Type {
	hooks := p.dialects.Type(name)
	if hooks == nil {
		p.Failf("the syntax of '!%s' is not known, so it must be written in full", name)
	}
	p.Nest()
	t := hooks.Parse(&p.Reader)
	p.Unnest()
	return t
}

// AttrBody implements syntax.Grammar.
func (p *parser) AttrBody(name string, t *store.Type) *store.Attr {
	hooks := p.dialects.Attr(name)
	if hooks == nil {
		p.Failf("the syntax of '#%s' is not known, so it must be written in full", name)
	}
	p.Nest()
	a := hooks.Parse(&p.Reader, t)
	p.Unnest()
	return a
}
