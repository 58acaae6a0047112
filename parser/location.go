package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A lateLoc is the use of a location alias that is defined further on, by an op or by a block argument.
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
	p.Expect("(")
	if p.Peek() == '#' {
		loc.Alias = p.Text()[p.Pos():syntax.NameEnd(p.Text(), p.Pos()+1)]
	}
	if _, defined := p.aliases[loc.Alias]; loc.Alias == "" || defined || strings.Contains(loc.Alias, ".") {
		loc.Alias, loc.Attr = "", builtin.ReadLoc(&p.Reader)
	} else {
		p.Sigiled('#', "the name of an alias")
	}
	p.Expect(")")
	return loc
}

func (p *parser) locateArgument(arg store.Value, loc syntax.Location) {
	if loc.Alias != "" {
		p.lateLocs = append(p.lateLocs, lateLoc{Location: loc, arg: arg})
	} else if loc.Attr != nil {
		p.Editor.SetArgLoc(arg.Block(), arg.Index(), loc.Attr)
	}
}

func (p *parser) resolveLateLocs() {
	for _, late := range p.lateLocs {
		loc := p.Alias(late.Alias)
		switch {
		case loc == nil:
			p.FailAtf(late.At, "the location alias '%s' is never defined", late.Alias)
		case !loc.IsLocation() && loc.Kind != store.DialectAttr:
			p.FailAtf(late.At, "expected a location, but '%s' is %s", late.Alias, loc)
		case late.op.Exists():
			p.Editor.SetLoc(late.op, loc, uint32(late.At))
		default:
			p.Editor.SetArgLoc(late.arg.Block(), late.arg.Index(), loc)
		}
	}
}
