package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opKind is what a parser keeps about an op name.
type opKind struct {
	name     *store.OpName
	hooks    *syntax.Op
	defaults *store.Attr // a dictionary
	// mayStayGeneric is set for a defined op of a dialect that mlir-opt lacks.
	mayStayGeneric bool
	unregistered   *store.OpName // nil until opaqueName needs it
	// readsLikeAny is set if the op has no definition, and its name needs no escapes.
	readsLikeAny bool
}

func (p *parser) kindOf(name string) *opKind {
	if kind := p.kinds[name]; kind != nil {
		return kind
	}
	kind := &opKind{name: p.Ctx.OpName(name), hooks: p.dialects.Op(name), defaults: p.Ctx.EmptyDict}
	if kind.name.Def != nil {
		kind.defaults = constraint.Defaults(p.Ctx, kind.name)
		kind.mayStayGeneric = p.mayStayGeneric(kind.name.Dialect)
	}
	kind.readsLikeAny = kind.name.Def == nil && !strings.ContainsAny(name, "\\\n")
	if p.kinds == nil {
		p.kinds = map[string]*opKind{}
	}
	p.kinds[name] = kind
	return kind
}

// isLoaded reports whether the op's definition or syntax comes from the user.
func (k *opKind) isLoaded() bool {
	def := k.name.Def
	return def != nil && (def.Span.Source != nil || def.FormatSpan.Source != nil)
}

// opaqueName returns the name for an opaque op of this kind, which has no definition.
func (k *opKind) opaqueName(ctx *store.Context) *store.OpName {
	if k.name.Def == nil {
		return k.name
	}
	if k.unregistered == nil {
		k.unregistered = ctx.UnregisteredName(k.name.Text)
	}
	return k.unregistered
}

// withDefaults returns the dictionary of an op that was given those attributes.
func (p *parser) withDefaults(kind *opKind, given []store.NamedAttr) *store.Attr {
	if len(given) == 0 {
		return kind.defaults
	}
	p.entries = append(append(p.entries[:0], kind.defaults.Entries...), given...)
	for i, entry := range p.entries {
		if entry.Value == nil {
			p.entries[i].Value = kind.defaults.Get(entry.Name)
		}
	}
	return p.Ctx.Dict(p.entries)
}
