package parser

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/carried"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opKind is what a parser keeps about an op name.
type opKind struct {
	name     *store.OpName
	hooks    *syntax.Op
	defaults *store.Attr     // a dictionary
	carried  *carried.Record // nil unless the op is defined, and may be carried
	// readsLikeAny is set if the op has no definition, and its name needs no escapes.
	readsLikeAny bool

	// The attributes of the last op of this name, as given and with the defaults.
	lastGiven []store.NamedAttr
	lastDict  *store.Attr
}

func (p *parser) kindOf(name string) *opKind {
	if kind := p.kinds[name]; kind != nil {
		return kind
	}
	kind := &opKind{name: p.Ctx.OpName(name), hooks: p.dialects.Op(name), defaults: p.Ctx.EmptyDict}
	if kind.name.Def != nil {
		kind.defaults = constraint.Defaults(p.Ctx, kind.name)
		kind.carried = carried.For(p.Ctx, kind.name.Dialect)
	}
	kind.lastDict, kind.readsLikeAny = kind.defaults, kind.name.Def == nil && !strings.ContainsAny(name, "\\\n")
	if p.kinds == nil {
		p.kinds = map[string]*opKind{}
	}
	p.kinds[name] = kind
	return kind
}

// withDefaults returns the dictionary of an op that was given those attributes.
func (p *parser) withDefaults(kind *opKind, given []store.NamedAttr) *store.Attr {
	if len(given) == 0 {
		return kind.defaults
	}
	if !slices.Equal(given, kind.lastGiven) {
		kind.lastGiven = append(kind.lastGiven[:0], given...)
		p.entries = append(append(p.entries[:0], kind.defaults.Entries...), given...)
		for i, entry := range p.entries {
			if entry.Value == nil {
				p.entries[i].Value = kind.defaults.Get(entry.Name)
			}
		}
		kind.lastDict = p.Ctx.Dict(p.entries)
	}
	return kind.lastDict
}
