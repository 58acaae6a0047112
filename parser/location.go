package parser

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Exporters write a location alias for nearly every op, and define those at the end of the file. Most runs only copy them.
// So an op keeps just the name of such an alias, and its definition is checked but not read until somebody asks for it.

// A lateLoc is the use of a location alias that is defined further on, by a block argument or by an op that cannot keep its name.
type lateLoc struct {
	syntax.Location
	op  store.Op
	arg store.Value
}

// OptionalLoc implements syntax.Grammar.
func (p *parser) OptionalLoc() syntax.Location {
	at := p.Pos()
	if !p.Accept("loc") {
		return syntax.Location{}
	}
	loc := syntax.Location{At: at}
	p.expectByte('(')
	var name string
	if p.Peek() == '#' {
		name = p.nameAt(p.Pos())
	}
	if len(name) <= len("#") || p.aliases.names.find(name) != nil || strings.IndexByte(name, '.') >= 0 {
		loc.Attr = builtin.ReadLoc(&p.Reader)
	} else {
		loc.Alias, loc.AliasAt = name, p.Pos()
		p.Seek(p.Pos() + len(name))
	}
	p.expectByte(')')
	return loc
}

func (p *parser) expectByte(c byte) {
	if !p.AcceptByte(c) {
		p.Expect(string(c))
	}
}

func (p *parser) locateOp(op store.Op, loc syntax.Location) {
	switch {
	case loc.At == 0:
	case loc.Alias == "":
		p.Editor.SetLoc(op, loc.Attr, uint32(loc.At))
	case loc.AliasAt <= store.LastLocAlias:
		p.Editor.SetLocAlias(op, uint32(loc.AliasAt), uint32(loc.At))
		p.locAliases = append(grow.Doubled(p.locAliases), uint32(loc.AliasAt))
	default:
		p.lateLocs = append(p.lateLocs, lateLoc{Location: loc, op: op})
	}
}

func (p *parser) locateArgument(arg store.Value, loc syntax.Location) {
	if loc.Alias != "" {
		p.lateLocs = append(p.lateLocs, lateLoc{Location: loc, arg: arg})
	} else if loc.Attr != nil {
		p.Editor.SetArgLoc(arg.Block(), arg.Index(), loc.Attr)
	}
}

func (p *parser) resolveLateLocs() {
	for _, at := range p.locAliases {
		if entry := p.aliases.names.find(p.nameAt(int(at))); entry == nil || entry.number > 0 {
			p.lateLoc(int(at))
		}
	}
	p.locAliases = nil
	for _, late := range p.lateLocs {
		if loc := p.lateLoc(late.AliasAt); late.op.Exists() {
			p.Editor.SetLoc(late.op, loc, uint32(late.At))
		} else {
			p.Editor.SetArgLoc(late.arg.Block(), late.arg.Index(), loc)
		}
	}
	p.module.SetLocReader(locReader(p.module, p.file, p.aliases))
}

// lateLoc returns the location that the alias at an offset stands for.
func (p *parser) lateLoc(at int) *store.Attr {
	name := p.nameAt(at)
	loc := p.Alias(name)
	if loc == nil {
		p.FailAtf(at, "the location alias '%s' is never defined", name)
	}
	if !loc.IsLocation() && loc.Kind != store.DialectAttr {
		p.FailAtf(at, "expected a location, but '%s' is %s", name, loc)
	}
	return loc
}

// locReader returns what store.Module.SetLocReader takes.
func locReader(m *store.Module, f *file, aliases *aliasTable) func() func(string) *store.Attr {
	return func() func(string) *store.Attr {
		p := newParser(m, m.Text, f)
		defer p.Editor.Close()
		p.aliases = aliases
		p.readSkimmed()
		aliases.read = slices.Clone(aliases.read) // the module may drop some of its own
		return func(name string) *store.Attr { return aliases.read[aliases.names.find(name).number-1].Attr }
	}
}

// skimLocAlias passes over "loc(...)" and returns its depth, if reading it later is sure to go well.
// Otherwise it reads nothing and returns 0.
func (p *parser) skimLocAlias() (depth uint32) {
	here := p.Scanner
	if !p.hasReadSkimmed && !p.Ctx.NoShortcuts && p.Accept("loc") && p.AcceptByte('(') {
		depth = p.skimLoc(0)
	}
	if depth == 0 || depth > maxAliasDepth || p.hasReadSkimmed || !p.AcceptByte(')') {
		p.Scanner = here
		return 0
	}
	return depth
}

// skimLoc passes over what builtin.ReadLoc reads, and returns at least its depth. It may give up anywhere, and return 0.
func (p *parser) skimLoc(nesting int) (depth uint32) {
	const deepestNesting = 64
	depth = 1
	skimPart := func() bool {
		part := p.skimLoc(nesting + 1)
		depth = max(depth, part+1)
		return part > 0
	}
	isRead := false
	switch {
	case nesting == deepestNesting:
	case p.Peek() == '#':
		return p.skimLocName()
	case p.Peek() == '"':
		p.Quoted()
		if p.AcceptByte(':') {
			builtin.ReadFilePositions(&p.Reader)
			return depth
		}
		isRead = !p.AcceptByte('(') || skimPart() && p.AcceptByte(')')
	case p.Accept("fused"):
		if p.AcceptByte('<') {
			depth += p.Attr().Extent().FullDepth
			p.expectByte('>')
		}
		isRead = p.AcceptByte('[') && skimPart()
		for isRead && p.AcceptByte(',') {
			isRead = skimPart()
		}
		isRead = isRead && p.AcceptByte(']')
	case p.Accept("callsite"):
		isRead = p.AcceptByte('(') && skimPart() && p.Accept("at") && skimPart() && p.AcceptByte(')')
	default:
		isRead = p.Accept("unknown")
	}
	if !isRead {
		return 0
	}
	return depth
}

// skimLocName is skimLoc for an alias.
func (p *parser) skimLocName() (depth uint32) {
	name := p.nameAt(p.Pos())
	p.Seek(p.Pos() + len(name))
	switch entry := p.aliases.names.find(name); {
	case entry == nil || p.Peek() == '<':
		return 0
	case entry.number == 0:
		return entry.depth
	default:
		if loc := p.aliases.read[entry.number-1].Attr; loc.IsLocation() {
			return loc.Extent().FullDepth + 1
		}
		return 0
	}
}
