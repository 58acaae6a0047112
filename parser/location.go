package parser

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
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
	if len(name) <= len("#") || p.findAlias(name) != nil || strings.IndexByte(name, '.') >= 0 {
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
	p.checkLocAliases(append(p.adoptedLocAliases, p.locAliases))
	p.locAliases, p.adoptedLocAliases = nil, nil
	for _, late := range p.lateLocs {
		if loc := p.lateLoc(late.AliasAt); late.op.Exists() {
			p.Editor.SetLoc(late.op, loc, uint32(late.At))
		} else {
			p.Editor.SetArgLoc(late.arg.Block(), late.arg.Index(), loc)
		}
	}
	p.module.SetAliasTable(laterAliases{p.module, p.file, p.aliases})
}

// checkLocAliases fails unless the name at each offset stands for a location. Nearly all have been skimmed, and so do.
func (p *parser) checkLocAliases(lists [][]uint32) {
	parallel.Each(len(lists), p.workers, func(_, i int) {
		lists[i] = slices.DeleteFunc(lists[i], func(at uint32) bool {
			entry := p.findAlias(p.nameAt(int(at)))
			return entry != nil && entry.depth.Load() != 0
		})
	})
	for _, at := range slices.Concat(lists...) {
		p.lateLoc(int(at))
	}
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

// skimLocAlias passes over "loc(...)" and returns its depth, if reading it later is sure to go well.
// Otherwise it reads nothing and returns 0.
func (p *parser) skimLocAlias(maySkim bool) (depth uint32) {
	here := p.Scanner
	if maySkim && !p.hasReadSkimmed && !p.Ctx.NoShortcuts && p.Accept("loc") && p.AcceptByte('(') {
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
	entry := p.findAlias(name)
	if entry == nil || p.Peek() == '<' {
		return 0
	}
	if loc := p.Ctx.AttrWithID(entry.value.Load()); loc != nil && loc.IsLocation() {
		return loc.Extent().FullDepth + 1
	}
	return entry.depth.Load()
}
