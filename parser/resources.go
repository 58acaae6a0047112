package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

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
			entry := store.Resource{Section: section, Group: group, StartsGroup: true}
			p.Delimited("{}", func() {
				p.readResource(entry)
				entry.StartsGroup = false
			})
		})
	})
	p.Expect("#-}")
}

func (p *parser) readResource(r store.Resource) {
	start := p.Pos()
	r.Key = p.KeywordOrQuoted()
	p.Expect(":")
	at := p.Pos()
	if p.AcceptOneOf("true", "false") < 0 {
		p.Quoted()
	}
	r.Value = p.Text()[at:p.End()]
	r.Span = span(start, p.End())
	if r.IsBlob() && !isBlob(r.Value) {
		p.FailAtf(at, `expected a blob for '%s': "0x", four bytes of alignment, then the data, all in hex`, r.Key)
	}
	p.module.AddResource(r)
}

func isBlob(quoted string) bool {
	const alignmentDigits = 8
	digits, ok := strings.CutPrefix(quoted[:len(quoted)-1], `"0x`)
	return ok && len(digits) >= alignmentDigits && len(digits)%2 == 0 && builtin.HexEnd(digits, 0) == len(digits)
}
