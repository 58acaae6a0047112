package parser

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An aliasTable holds the aliases that are defined so far. Helpers share it, so it grows only while none is at work.
type aliasTable struct {
	entries []aliasEntry          // in the order of the text
	numbers numberedTable[uint32] // by name: the place in entries, from 1
	// firstSkimmed is the number of the first entry that has a depth and no value, or 0.
	firstSkimmed int
}

// An aliasEntry holds no pointer, since debug information has one for nearly every op.
type aliasEntry struct {
	store.Span
	// value is the ID of the attribute or the type. It is 0 until the definition has been read.
	value atomic.Uint32
	// depth is that of a location which has only been checked; see skimLocAlias.
	depth atomic.Uint32
}

// findAlias returns nil for a name that is not defined above.
func (p *parser) findAlias(name string) *aliasEntry {
	number := p.aliases.numbers.find(name)
	if number == nil || int(*number) == p.defining || p.run != nil && !p.run.await(int(*number), p.defining) {
		return nil
	}
	return &p.aliases.entries[*number-1]
}

// Alias implements syntax.Grammar.
func (p *parser) Alias(name string) *store.Attr {
	entry := p.findAlias(name)
	if entry == nil {
		return nil
	}
	if entry.value.Load() == 0 {
		if p.run != nil {
			p.failInRun()
		}
		p.readSkimmed()
	}
	return p.Ctx.AttrWithID(entry.value.Load())
}

// typeAlias is like Alias for a name with a !.
func (p *parser) typeAlias(name string) *store.Type {
	if entry := p.findAlias(name); entry != nil {
		return p.Ctx.TypeWithID(entry.value.Load())
	}
	return nil
}

// readAlias reads one definition. With maySkim, that of a location may be left unread.
func (p *parser) readAlias(maySkim bool) {
	number := p.addAlias()
	p.readDefinition(number, maySkim)
	p.finishAliases(number)
}

// addAlias reads the name that starts a definition, and returns the number of an entry for it.
func (p *parser) addAlias() int {
	at := p.Pos()
	name := p.Sigiled(p.Peek(), "the name of an alias")
	t := p.aliases
	number := t.numbers.place(name, &p.room)
	if *number != 0 {
		p.failTwice(at, int(t.entries[*number-1].Start), "the alias '"+name+"'")
	}
	if strings.Contains(name, ".") {
		p.FailAtf(at, "the name of an alias cannot hold a '.', which is kept for dialects")
	}
	t.entries = append(grow.Doubled(t.entries), aliasEntry{Span: span(at, p.End())})
	*number = uint32(len(t.entries))
	return len(t.entries)
}

// readDefinition gives an entry its value, or its depth.
func (p *parser) readDefinition(number int, maySkim bool) {
	defer p.Release(p.Scratch())
	entry := &p.aliases.entries[number-1]
	p.Seek(syntax.NameEnd(p.Text(), int(entry.Start)+1))
	p.expectByte('=')
	p.defining = number
	var value, depth uint32
	if p.Text()[entry.Start] == '!' {
		value = p.Type().ID()
	} else if depth = p.skimLocAlias(maySkim); depth == 0 {
		value = p.Attr().KeptID()
	}
	p.defining = 0
	entry.End = uint32(p.End())
	if value != 0 {
		entry.value.Store(value)
	} else {
		entry.depth.Store(depth)
	}
}

// finishAliases gives the module the definitions from a number on, apart from those that are skimmed.
func (p *parser) finishAliases(first int) {
	t := p.aliases
	for number := first; number <= len(t.entries); number++ {
		if entry := &t.entries[number-1]; entry.value.Load() != 0 {
			p.module.AddAlias(entry.aliasIn(p.module))
		} else {
			t.firstSkimmed = cmp.Or(t.firstSkimmed, number)
		}
	}
}

func (entry *aliasEntry) aliasIn(m *store.Module) store.Alias {
	name := m.Text.Source.Text()[entry.Start:entry.End]
	name = name[:syntax.NameEnd(name, 1)]
	if name[0] == '!' {
		return store.Alias{Name: name, Type: m.TypeWithID(entry.value.Load()), Span: entry.Span}
	}
	return store.Alias{Name: name, Attr: m.AttrWithID(entry.value.Load()), Span: entry.Span}
}

// readSkimmed reads the definitions that have only been checked.
func (p *parser) readSkimmed() {
	t := p.aliases
	if t.firstSkimmed == 0 {
		return
	}
	run := aliasRun{table: t, first: t.firstSkimmed, last: len(t.entries)}
	if p.defining != 0 {
		run.last = p.defining - 1
	}
	t.firstSkimmed, p.hasReadSkimmed = 0, true
	run.read(p, func(helper *parser, number int) {
		if t.entries[number-1].value.Load() == 0 {
			helper.readDefinition(number, false)
		}
	})
	for i := run.first - 1; i < run.last; i++ {
		if entry := &t.entries[i]; entry.depth.Load() != 0 {
			p.module.AddAlias(entry.aliasIn(p.module))
		}
	}
	slices.SortFunc(p.module.Aliases, func(a, b store.Alias) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// laterAliases is the store.AliasTable of a module that has been read.
type laterAliases struct {
	module *store.Module
	file   *file
	table  *aliasTable
}

func (l laterAliases) Find(name string) store.Alias {
	number := l.table.numbers.find(name)
	if number == nil || l.table.entries[*number-1].value.Load() == 0 {
		return store.Alias{}
	}
	return l.table.entries[*number-1].aliasIn(l.module)
}

func (l laterAliases) ReadLocs() {
	p := newParser(l.module, l.module.Text, l.file)
	defer p.Editor.Close()
	p.aliases = l.table
	p.readSkimmed()
}

// nameAt returns the name, with its sigil, that starts at an offset.
func (p *parser) nameAt(at int) string { return p.Text()[at:syntax.NameEnd(p.Text(), at+1)] }
