package preserve

import (
	"sort"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// aliases knows which of the source's aliases a piece of text uses, and which must move up because that text has.
type aliases struct {
	m      *store.Module
	byName func() map[string]store.Alias

	// top is the outermost op that the plan has come to, and ahead the number of aliases that are defined above it.
	top   store.Op
	ahead int
	// The aliases from first up to those that end at until are written above the op before.
	before store.Op
	first  int
	until  uint32
}

// usedIn yields the aliases that a span of the source mentions and that are defined above it.
func (a *aliases) usedIn(span store.Span, yield func(store.Alias)) {
	for _, name := range syntax.Mentions(a.m.Place(span).Text(), "#!") {
		if alias, ok := a.byName()[name]; ok && alias.Span.End <= span.Start {
			yield(alias)
		}
	}
}

// enter says that the plan has come to an outermost op, which goes at that offset.
func (a *aliases) enter(op store.Op, at uint32) {
	for a.top = op; a.ahead < len(a.m.Aliases) && a.m.Aliases[a.ahead].Span.Start < at; {
		a.ahead++
	}
}

// mayMove reports whether an alias is defined below the op that the plan has come to.
func (a *aliases) mayMove() bool { return a.m.Top.Has(store.Implicit) && a.ahead < len(a.m.Aliases) }

// noteText says that text from a span of the source, or its aliases, will be written in the present outermost op.
func (a *aliases) noteText(span store.Span) {
	if !a.top.Exists() || a.ahead == len(a.m.Aliases) || a.m.Aliases[a.ahead].Span.End > span.Start {
		return
	}
	a.usedIn(span, func(alias store.Alias) {
		if alias.Span.Start < a.m.Aliases[a.ahead].Span.Start {
			return
		}
		if !a.before.Exists() {
			a.before, a.first = a.top, a.ahead
		}
		a.until = max(a.until, alias.Span.End)
	})
}

// hoisted returns the aliases that move up. They keep their order, since one may use another.
func (a *aliases) hoisted() []store.Alias {
	rest := a.m.Aliases[a.first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Span.End > a.until })]
}

// aliasTables keeps, for one goroutine, the sets of aliases that ops have used.
type aliasTables struct {
	*aliases
	key     []byte
	byKey   map[string]*render.Aliases
	ofLarge map[store.Span]*render.Aliases
}

// of returns the aliases that an op's text used, or nil. Equal tables are one pointer.
func (a *aliasTables) of(op store.Op) *render.Aliases {
	const large = 1 << 10
	span := store.Span{Start: op.Span().Start, End: op.LocSpan().Start}
	table, known := a.ofLarge[span]
	if known {
		return table
	}
	if a.byKey == nil {
		a.byKey, a.ofLarge = map[string]*render.Aliases{}, map[store.Span]*render.Aliases{}
	}
	a.key = a.key[:0]
	a.usedIn(span, func(alias store.Alias) { a.key = append(append(a.key, alias.Name...), ' ') })
	if table = a.byKey[string(a.key)]; table == nil && len(a.key) > 0 {
		table = render.NewAliases()
		for name := range strings.FieldsSeq(string(a.key)) {
			if alias := a.byName()[name]; alias.Type != nil && table.Types[alias.Type] == "" {
				table.Types[alias.Type] = name
			} else if alias.Attr != nil && table.Attrs[alias.Attr] == "" {
				table.Attrs[alias.Attr] = name
			}
		}
		a.byKey[string(a.key)] = table
	}
	if span.End-span.Start >= large {
		a.ofLarge[span] = table
	}
	return table
}
