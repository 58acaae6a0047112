package parser

import (
	"encoding/binary"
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
	r.Blob, r.Alignment = blobIn(r.Value)
	if r.IsBlob() && r.Blob == nil {
		p.FailAtf(at, `expected a blob for '%s': "0x", four bytes of alignment, then the data, all in hex`, r.Key)
	}
	p.module.AddResource(r)
}

// blobIn returns nil unless a value is "0x", four bytes of alignment and then the data.
func blobIn(quoted string) (data *store.Data, alignment uint32) {
	const alignmentDigits = 8
	digits, ok := strings.CutPrefix(quoted[:len(quoted)-1], `"0x`)
	if !ok || len(digits) < alignmentDigits || len(digits)%2 != 0 || builtin.HexEnd(digits, 0) != len(digits) {
		return nil, 0
	}
	return store.HexData(digits[alignmentDigits:]), binary.LittleEndian.Uint32([]byte(store.HexData(digits[:alignmentDigits]).Bytes()))
}
