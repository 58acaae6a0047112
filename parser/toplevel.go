package parser

import (
	"math"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const moduleName = "builtin.module"

func (p *parser) readFile() {
	region, block := p.Editor.NewRegion(), p.Editor.NewBlock(nil)
	p.Editor.AppendBlock(region, block)
	p.openScope(region, p.kindOf(moduleName), p.Pos()).block = block
	start := p.End()
	bodyEnd := start
	for !p.AtEnd() {
		switch {
		case p.Peek() == '#' || p.Peek() == '!':
			p.readAlias()
		case p.At("{-#"):
			p.readResources()
		default:
			p.readOps(block, math.MaxInt)
			bodyEnd = p.End()
		}
	}
	p.closeScope()
	p.names.checkResolved(p)
	p.resolveLateLocs()
	p.leaveDoubtfulRegions()
	p.keepWritten()
	p.setTop(block, span(start, bodyEnd))
	p.Done()
}

// setTop makes the module's top op of the block that holds the outermost ops.
func (p *parser) setTop(block store.Block, body store.Span) {
	if only := block.First(); only.Is(moduleName) && only == block.Last() {
		p.Editor.Detach(only)
		p.module.Top = only
		return
	}
	whole := span(p.module.Text.Start, p.module.Text.End)
	region := block.Region()
	block.SetText(store.Span{}, body)
	region.SetSpan(whole)
	p.module.Top = p.Editor.Create(&store.OpState{Name: p.Ctx.OpName(moduleName), Regions: []store.Region{region}, Span: whole})
}

func (p *parser) readAlias() {
	at, sigil := p.Pos(), p.Peek()
	alias := store.Alias{Name: p.Sigiled(sigil, "the name of an alias")}
	if first, ok := p.aliases[alias.Name]; ok {
		p.failTwice(at, int(first.Span.Start), "the alias '"+alias.Name+"'")
	}
	if strings.Contains(alias.Name, ".") {
		p.FailAtf(at, "the name of an alias cannot hold a '.', which is kept for dialects")
	}
	p.Expect("=")
	if sigil == '!' {
		alias.Type = p.Type()
	} else {
		alias.Attr = p.Attr()
	}
	alias.Span = span(at, p.End())
	if p.aliases == nil {
		p.aliases = map[string]store.Alias{}
	}
	p.aliases[alias.Name] = alias
	if alias.IsLarge() || alias.Type != nil && alias.Type.Identified {
		p.stopChunks()
	}
	p.module.AddAlias(alias)
}

// Alias implements syntax.Grammar.
func (p *parser) Alias(name string) *store.Attr { return p.aliases[name].Attr }
