package preserve

import (
	"cmp"
	"iter"
	"sort"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// aliases finds the alias definitions that must move up, because text which uses them has, and the aliases that
// an op is written with.
type aliases struct {
	m *store.Module

	// current is the outermost op that the plan has come to, and above the number of aliases that are defined above it.
	current store.Op
	above   int
	// The aliases from the index first up to the offset until move to just above the op target.
	target store.Op
	first  int
	until  uint32

	// tables holds the results of tableFor by the names in them, and ofLarge by the spans that take long to search.
	tables  map[string]*render.Aliases
	ofLarge map[store.Span]*render.Aliases
}

func newAliases(m *store.Module) aliases {
	return aliases{m: m, tables: map[string]*render.Aliases{}, ofLarge: map[store.Span]*render.Aliases{}}
}

// usedIn yields the aliases that a span of the source mentions, and that are still defined.
func (a *aliases) usedIn(span store.Span) iter.Seq[store.Alias] {
	return func(yield func(store.Alias) bool) {
		for _, name := range syntax.Mentions(a.m.Place(span).Text(), "#!") {
			if alias := a.m.Alias(name); alias.Name != "" && !a.m.IsErasedAlias(name) && !yield(alias) {
				return
			}
		}
	}
}

// enter says that the plan has come to an outermost op, which goes at that offset.
func (a *aliases) enter(op store.Op, at uint32) {
	a.current = op
	for a.above < len(a.m.Aliases) && a.m.Aliases[a.above].Span.Start < at {
		a.above++
	}
}

// noteText says that a span of the source, or text with the same aliases, will be written in the current op.
func (a *aliases) noteText(span store.Span) {
	if !a.current.Exists() || a.above == len(a.m.Aliases) {
		return
	}
	passed := store.Span{Start: a.m.Aliases[a.above].Span.Start, End: span.Start}
	if passed.Start >= passed.End {
		return
	}
	for alias := range a.usedIn(span) {
		if alias.Span.Start < passed.Start || alias.Span.End > passed.End {
			continue
		}
		if !a.target.Exists() {
			a.target = a.current
			a.first = a.above
		}
		a.until = max(a.until, alias.Span.End)
	}
}

// sigilAfter returns the ! or # of an alias that is defined between an op and the next, or "".
func (a *aliases) sigilAfter(op store.Op) string {
	if op.Parent() != a.m.Top || !a.m.Top.Has(store.Implicit) {
		return ""
	}
	all := a.m.Aliases
	i := sort.Search(len(all), func(i int) bool { return all[i].Span.Start >= op.Anchor() })
	if i == len(all) || op.Next().Exists() && op.Next().Anchor() < all[i].Span.Start {
		return ""
	}
	return all[i].Name[:1]
}

// hoisted returns the aliases that move up. They keep their order, since one may use another.
func (a *aliases) hoisted() []store.Alias {
	rest := a.m.Aliases[a.first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Span.End > a.until })]
}

func (p *printer) hoistAliases(at int) {
	p.copyTo(at)
	indent := p.indentation()
	for _, alias := range p.aliases.hoisted() {
		p.startLine(indent)
		p.write(p.textIn(alias.Span))
		p.W.Text(p.trailingComment(int(alias.Span.End)), p.lineEnd(), indent)
	}
}

// tableFor returns the aliases that some spans use and that are defined above them, or nil.
// Equal tables are one pointer, so that the text which was written with one can be used again.
func (a *aliases) tableFor(spans ...store.Span) *render.Aliases {
	const large = 1 << 10
	if len(a.m.Aliases) == 0 {
		return nil
	}
	isLarge := len(spans) == 1 && spans[0].End-spans[0].Start >= large
	if table, known := a.ofLarge[spans[0]]; known && isLarge {
		return table
	}
	names := make([]byte, 0, 64)
	for _, span := range spans {
		for alias := range a.usedIn(span) {
			if alias.Span.End <= spans[0].Start {
				names = append(append(names, alias.Name...), ' ')
			}
		}
	}
	table := a.tables[string(names)]
	if table == nil && len(names) > 0 {
		table = a.newTable(string(names))
		a.tables[string(names)] = table
	}
	if isLarge {
		a.ofLarge[spans[0]] = table
	}
	return table
}

func (a *aliases) newTable(names string) *render.Aliases {
	table := render.NewAliases()
	for name := range strings.FieldsSeq(names) {
		if alias := a.m.Alias(name); alias.Type != nil {
			table.Types[alias.Type] = cmp.Or(table.Types[alias.Type], name)
		} else {
			table.Attrs[alias.Attr] = cmp.Or(table.Attrs[alias.Attr], name)
		}
	}
	return table
}
