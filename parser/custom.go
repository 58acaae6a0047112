package parser

import (
	"cmp"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (p *parser) readCustomName() *opKind {
	at := p.Pos()
	name := p.OptionalKeyword()
	if name == "" {
		p.Expected("the name of an op")
	}
	kind := p.kinds[name]
	if kind == nil || kind.name.Def == nil {
		// As a key, the joined name needs no allocation.
		kind = p.kinds[p.scope().defaultDialect+"."+name]
		if kind == nil || kind.name.Def == nil || strings.Contains(name, ".") {
			kind = p.kindOf(p.qualify(name))
		}
	}
	if kind.hooks.Parse == nil {
		p.checkMayBeOpaque(kind, name, at)
	}
	return kind
}

func (p *parser) qualify(name string) string {
	if dialect := p.scope().defaultDialect; dialect != "" && !strings.Contains(name, ".") {
		return dialect + "." + name
	}
	return name
}

func (p *parser) checkMayBeOpaque(kind *opKind, written string, at int) {
	name, def := kind.name, kind.name.Def
	complete := p.dialects.IsComplete(name.Dialect)
	switch {
	case def == nil && !strings.Contains(written, "."):
		p.FailAtf(at, "unknown op '%s'; write the name of its dialect before it", written)
	case def == nil && name.Dialect == "transform":
		p.FailAtf(at, "the transform dialect has no op '%s'%s", name.Text,
			cmp.Or(phrase.Hint(name.Text, p.Ctx.Defs().OpNames(name.Dialect)), "; give the .td file of its extension with --dialect"))
	case def == nil && complete:
		p.FailAtf(at, "the %s dialect has no op '%s'%s", name.Dialect, name.Text, phrase.Hint(name.Text, p.Ctx.Defs().OpNames(name.Dialect)))
	case def != nil && complete && def.Span.Source == nil: // an op from --dialect may extend the dialect
		p.FailAtf(at, "'%s' has no custom syntax that is known; write it in generic syntax", name.Text)
	case p.strict:
		p.FailAtf(at, "the custom syntax of '%s' is not known; give its definition with --dialect, or write it in generic syntax", name.Text)
	}
}
