package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const moduleName = "builtin.module"

func (p *parser) readFile() {
	region, block := p.Editor.NewRegion(), p.Editor.NewBlock(nil)
	p.Editor.AppendBlock(region, block)
	p.openScope(region, p.kindOf(moduleName)).block = block
	start := p.End()
	bodyEnd := start
	for !p.AtEnd() {
		switch {
		case p.Peek() == '#' || p.Peek() == '!':
			p.readAlias()
		case p.At("{-#"):
			p.readResources()
		default:
			p.readOps(block)
			bodyEnd = p.End()
		}
	}
	p.closeScope()
	p.names.checkResolved(p)
	p.resolveLateLocs()
	p.module.OpaqueOps, p.module.Warnings = p.opaque, p.warnings

	if only := block.First(); only.Is(moduleName) && only == block.Last() {
		p.Editor.Detach(only)
		p.module.Top = only
		return
	}
	whole := span(p.module.Text.Start, p.module.Text.End)
	block.SetText(store.Span{}, span(start, bodyEnd))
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
	p.module.Aliases = append(p.module.Aliases, alias)
}

// Alias implements syntax.Grammar.
func (p *parser) Alias(name string) *store.Attr { return p.aliases[name].Attr }

func (p *parser) readResources() {
	p.Expect("{-#")
	if p.Accept("#-}") {
		return
	}
	p.List(func() {
		sections := []string{"dialect_resources", "external_resources"}
		section := sections[p.OneOf(sections...)]
		p.Expect(":")
		p.Delimited("{}", func() {
			group := p.KeywordOrQuoted()
			p.Expect(":")
			p.Delimited("{}", func() { p.readResource(store.Resource{Section: section, Group: group}) })
		})
	})
	p.Expect("#-}")
}

func (p *parser) readResource(r store.Resource) {
	r.Key = p.KeywordOrQuoted()
	p.Expect(":")
	at := p.Pos()
	if p.AcceptOneOf("true", "false") < 0 {
		p.Quoted()
	}
	r.Value = p.Text()[at:p.End()]
	if r.Section == "dialect_resources" && r.Group == "builtin" && !isBlob(r.Value) {
		p.FailAtf(at, `expected a blob for '%s': "0x", four bytes of alignment, then the data, all in hex`, r.Key)
	}
	p.module.Resources = append(p.module.Resources, r)
}

func isBlob(quoted string) bool {
	const alignmentDigits = 8
	digits, ok := strings.CutPrefix(quoted[:len(quoted)-1], `"0x`)
	return ok && len(digits) >= alignmentDigits && len(digits)%2 == 0 && builtin.HexEnd(digits, 0) == len(digits)
}
