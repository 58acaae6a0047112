package render

import (
	"cmp"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A census tells what a module may hold, from what its context has interned and without a walk over its ops.
type census struct {
	aliasable bool
	// Opaque text may refer to distinct attributes, resources and aliases, which must then stay as they are.
	opaqueDistinct, opaqueResources bool
	pinned                          map[string]store.Alias
}

func takeCensus(m *store.Module) census {
	c := census{pinned: map[string]store.Alias{}}
	opaque := func(text string) {
		c.opaqueDistinct = c.opaqueDistinct || strings.Contains(text, "distinct[")
		c.opaqueResources = c.opaqueResources || len(m.Resources) > 0 && strings.Contains(text, "dense_resource")
		for at, name := range syntax.Mentions(text, "#!") {
			if strings.Contains(name, ".") || strings.HasPrefix(text[at+len(name):], "<") {
				continue
			}
			m.ReadLocs()
			if alias := m.Alias(name); alias.Name != "" {
				c.pinned[name], c.aliasable = alias, true
			}
		}
	}
	stems := aliasStems{}
	for t := range m.Types {
		if t.Kind == store.OpaqueType {
			opaque(t.Text)
		}
		c.aliasable = c.aliasable || stems.ofType(t) != ""
	}
	for a := range m.Attrs {
		if a.Kind == store.OpaqueAttr {
			opaque(a.Text)
		}
		c.aliasable = c.aliasable || stems.ofAttr(a) != ""
	}
	for op := range opaqueOps(m) {
		for _, piece := range opaqueText(op) {
			opaque(m.Place(piece).Text())
		}
	}
	for text := range m.Spellings.Others {
		opaque(text)
	}
	return c
}

// aliasStems tells what the aliases of types and attributes are named after, or "" for those that get none.
// It keeps the dialects that it has asked.
type aliasStems map[string]*syntax.Dialect

func (s aliasStems) dialect(ctx *store.Context, symbol string) *syntax.Dialect {
	name := ods.DialectOf(symbol)
	if s[name] == nil {
		s[name] = syntax.DialectsOf(ctx).Dialect(name)
	}
	return s[name]
}

func (s aliasStems) ofType(t *store.Type) string {
	const longestSpelledTuple = 16
	switch {
	case t.Kind == store.TupleType && len(t.Inputs) > longestSpelledTuple:
		return "tuple"
	case t.Kind != store.DialectType:
		return keptStem(t.KeptAlias())
	}
	if hook := s.dialect(t.Context(), t.Name).TypeAlias; hook != nil {
		if stem := hook(t); stem != "" {
			return stem
		}
	}
	return cmp.Or(mnemonicStem(t.Def()), keptStem(t.KeptAlias()))
}

func (s aliasStems) ofAttr(a *store.Attr) string {
	switch {
	case a.Kind == store.AffineMapAttr:
		return "map"
	case a.Kind == store.IntegerSetAttr:
		return "set"
	case a.IsLocation():
		return "loc"
	case a.Kind == store.DistinctAttr && a.Elems[0].Kind != store.UnitAttr:
		return "distinct"
	case a.Kind != store.DialectAttr:
		return keptStem(a.KeptAlias())
	}
	if hook := s.dialect(a.Context(), a.Name).AttrAlias; hook != nil {
		if stem := hook(a); stem != "" {
			return stem
		}
	}
	return cmp.Or(mnemonicStem(a.Def()), keptStem(a.KeptAlias()))
}

func keptStem(alias string) string { return strings.TrimLeft(alias, "!#") }

func mnemonicStem(def *ods.Def) string {
	if def == nil || !def.Alias {
		return ""
	}
	_, mnemonic, _ := strings.Cut(def.Name, ".")
	return mnemonic
}
