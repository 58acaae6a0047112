package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An aliasTable holds the aliases that are defined so far. Helpers share it, so it changes only while none is at work.
type aliasTable struct {
	names numberedTable[aliasEntry]
	read  []store.Alias
	// unread holds where each definition starts that has only been checked; see skimLocAlias.
	unread []uint32
}

// An aliasEntry has one of its fields set.
type aliasEntry struct {
	number uint32 // in aliasTable.read, from 1
	depth  uint32 // of a location that is unread; see store.Extent.FullDepth
}

// findAlias returns the zero alias for a name that is not defined.
func (p *parser) findAlias(name string) store.Alias {
	entry := p.aliases.names.find(name)
	switch {
	case entry == nil:
		return store.Alias{}
	case entry.number == 0:
		p.readSkimmed()
		return p.findAlias(name)
	}
	return p.aliases.read[entry.number-1]
}

// Alias implements syntax.Grammar.
func (p *parser) Alias(name string) *store.Attr { return p.findAlias(name).Attr }

// readAlias reads a definition. With maySkim, that of a location may be left unread.
func (p *parser) readAlias(maySkim bool) {
	p.stopChunks()
	at := p.Pos()
	name := p.Sigiled(p.Peek(), "the name of an alias")
	if p.aliases.names.find(name) != nil {
		p.failTwice(at, int(p.findAlias(name).Span.Start), "the alias '"+name+"'")
	}
	if strings.Contains(name, ".") {
		p.FailAtf(at, "the name of an alias cannot hold a '.', which is kept for dialects")
	}
	p.Expect("=")
	var entry aliasEntry
	if maySkim && name[0] == '#' {
		entry.depth = p.skimLocAlias()
	}
	if entry.depth > 0 {
		p.aliases.unread = append(grow.Doubled(p.aliases.unread), uint32(at))
	} else {
		entry = p.readAliasValue(name, at)
	}
	*p.aliases.names.add(name, &p.room) = entry
}

func (p *parser) readAliasValue(name string, at int) aliasEntry {
	defer p.Release(p.Scratch())
	alias := store.Alias{Name: name}
	if name[0] == '!' {
		alias.Type = p.Type()
	} else {
		alias.Attr = p.Attr()
	}
	alias.Span = span(at, p.End())
	p.module.Aliases = grow.Doubled(p.module.Aliases)
	p.module.AddAlias(alias)
	p.aliases.read = p.module.Aliases
	return aliasEntry{number: uint32(len(p.aliases.read))}
}

// readSkimmed reads the definitions that have been left unread.
func (p *parser) readSkimmed() {
	unread, here := p.aliases.unread, p.Scanner
	if len(unread) == 0 {
		return
	}
	p.aliases.unread, p.hasReadSkimmed = nil, true
	p.Start(p.module.Text)
	for _, at := range unread {
		p.Seek(int(at))
		name := p.Sigiled('#', "the name of an alias")
		p.Expect("=")
		entry := p.readAliasValue(name, int(at))
		*p.aliases.names.find(name) = entry
	}
	p.Scanner = here
	slices.SortFunc(p.aliases.read, func(a, b store.Alias) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for i, alias := range p.aliases.read {
		p.aliases.names.find(alias.Name).number = uint32(i + 1)
	}
}

// nameAt returns the name, with its sigil, that starts at an offset.
func (p *parser) nameAt(at int) string { return p.Text()[at:syntax.NameEnd(p.Text(), at+1)] }
