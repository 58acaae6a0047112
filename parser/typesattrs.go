package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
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
	s.name = p.nameAt(s.at)
	if len(s.name) == 1 {
		p.Expected("a name after '" + s.name + "'")
	}
	nameEnd := s.at + len(s.name)
	end := nameEnd
	if end < len(text) && text[end] == '<' {
		end = p.BalancedEnd(end)
	}
	p.Seek(end)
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
	mnemonic := inside.OptionalKeyword()
	if whole := p.Text()[s.at+1 : inside.End()]; len(whole) == len(s.dialect)+len(".")+len(mnemonic) && whole[len(s.dialect)] == '.' {
		return whole, inside.End()
	}
	return s.dialect + "." + mnemonic, inside.End()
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

// aliased returns the value of an alias, and fails if it has none.
func aliased[T store.Type | store.Attr](p *parser, s symbol, value *T) *T {
	if value == nil {
		p.FailAtf(s.at, "the alias '%s' is not defined above this use", s.name)
	}
	return value
}

func (p *parser) readDialectType() (t *store.Type) {
	s := p.readSymbol()
	if s.dialect == "" {
		return aliased(p, s, p.typeAlias(s.name))
	}
	name, bodyStart := p.definedName(s)
	if hooks := p.dialects.Type(name); hooks == nil {
		p.checkMayBeText(s, name, "type", p.Ctx.Defs().Type(name))
	} else if p.readDefined(s, bodyStart, p.Ctx.Defs().Type, name, func() { t = hooks.Parse(&p.Reader) }) {
		p.noteSpelling(s, t.Extent(), t.String)
		return t
	}
	return p.Ctx.Type(&store.Type{Kind: store.OpaqueType, Name: s.dialect, Text: p.opaqueBody(s)})
}

// readDefined reads a symbol's body from an offset on, and reports whether it fits. One that does not is kept as text.
func (p *parser) readDefined(s symbol, from int, defOf func(string) *ods.Def, name string, read func()) bool {
	if len(p.misfits) > 0 && p.misfits[s.at] != nil {
		return false
	}
	fault := p.Try(func() { p.readBody(s, from, read) })
	if fault == nil {
		return true
	}
	def := defOf(name)
	isLoaded := def != nil && cmp.Or(def.Span.Source, def.FormatSpan.Source) != nil
	if !p.keepsAsText(s) {
		panic(fault)
	}
	if !isLoaded && (fault == p.certain || p.isBuiltinFault(from, fault)) {
		p.failCertainly(fault)
	}
	put(&p.misfits, s.at, fault)
	p.warnOfMisfit(s.name[:1]+name, s.at, "text", fault.Message)
	return false
}

// checkMayBeText warns of a type or attribute with no known syntax whose name its dialect should have, or refuses it.
func (p *parser) checkMayBeText(s symbol, name, noun string, def *ods.Def) {
	if def != nil || !p.dialects.IsComplete(s.dialect) {
		return
	}
	name = s.name[:1] + name
	reason := "the " + s.dialect + " dialect has no " + noun + " '" + name + "'"
	if !p.keepsAsText(s) {
		p.FailAtf(s.at, "%s", reason)
	}
	p.warnOfMisfit(name, s.at, "text", reason)
}

// keepsAsText reports whether a symbol that does not fit its definition is accepted.
func (p *parser) keepsAsText(s symbol) bool {
	return !p.refusesMisfits || p.isFragment && slices.Contains(p.Ctx.GenericDialects, s.dialect)
}

func (p *parser) readDialectAttr(t *store.Type) (a *store.Attr) {
	s := p.readSymbol()
	if s.dialect == "" {
		return aliased(p, s, p.Alias(s.name))
	}
	if p.AcceptByte(':') {
		t = p.Type()
	}
	name, bodyStart := p.definedName(s)
	if hooks := p.dialects.Attr(name); hooks == nil {
		p.checkMayBeText(s, name, "attribute", p.Ctx.Defs().Attr(name))
	} else if p.readDefined(s, bodyStart, p.Ctx.Defs().Attr, name, func() { a = hooks.Parse(&p.Reader, t) }) {
		p.noteSpelling(s, a.Extent(), a.String)
		return a
	}
	return p.Ctx.Attr(&store.Attr{Kind: store.OpaqueAttr, Name: s.dialect, Text: p.opaqueBody(s), Type: cmp.Or(t, p.Ctx.None)})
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
