package parser

import (
	"cmp"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (p *parser) readCustomName(named int) *opKind {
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
		p.checkMayBeOpaque(kind, name, at, named)
	} else if kind.mayStayGeneric {
		p.written.sawCustom = true
	}
	return kind
}

func (p *parser) qualify(name string) string {
	if dialect := p.scope().defaultDialect; dialect != "" && !strings.Contains(name, ".") {
		return dialect + "." + name
	}
	return name
}

// checkMayBeOpaque warns of an op with no known syntax whose name its dialect should have, or refuses it.
func (p *parser) checkMayBeOpaque(kind *opKind, written string, at, named int) {
	name, def := kind.name, kind.name.Def
	complete := p.dialects.IsComplete(name.Dialect)
	var reason string
	switch {
	case def == nil && !strings.Contains(written, "."):
		if p.scope().takesBareNames && !p.strict {
			return
		}
		// Any text starts with a word, so it takes more to pass for an op.
		if p.refusesMisfits || named == 0 && (p.atLineStart() || strings.IndexByte("%@^", p.Peek()) < 0) {
			p.FailAtf(at, "unknown op '%s'; write the name of its dialect before it", written)
		}
		reason = "no op '" + written + "' is known without the name of its dialect"
	case def == nil && (complete || !p.refusesMisfits && p.Ctx.Defs().HasDialect(name.Dialect)):
		if p.misfitWarnings[name.Text] != nil {
			return
		}
		reason = "the " + name.Dialect + " dialect has no op '" + name.Text + "'" + p.hintAt(name)
	case def != nil && complete && def.Span.Source == nil: // an op from --dialect may extend the dialect
		reason = "'" + name.Text + "' has no custom syntax that is known; write it in generic syntax"
	case p.strict:
		p.FailAtf(at, "the custom syntax of '%s' is not known; give its definition with --dialect, or write it in generic syntax", name.Text)
	default:
		return
	}
	if p.refusesMisfits {
		p.FailAtf(at, "%s", reason)
	}
	p.warnOfMisfit(name.Text, at, "an opaque op", reason)
}

// hintAt returns what may be wrong with a name that its dialect lacks, to end a message with.
func (p *parser) hintAt(name *store.OpName) string {
	hint := phrase.SlipHint(name.Text, p.Ctx.Defs().OpNames(name.Dialect))
	if name.Dialect == "transform" {
		return cmp.Or(hint, "; give the .td file of its extension with --dialect")
	}
	return hint
}
