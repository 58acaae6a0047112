package parser

import (
	"slices"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A helper holds what it takes to read some chunks as the main parser would.
type helper struct {
	module                *store.Module
	file                  *file
	chunks                []*chunk
	aliases               *aliasTable
	templates             templateTable
	owner, defaultDialect string
	takesBareNames        bool
	// withTies lets the chunks share values. Once one of those fails, the others are likely to, and hasGivenUp is set.
	withTies   bool
	hasGivenUp atomic.Bool
}

func (h *helper) readChunks() {
	var p *parser // which keeps what it has learnt from one chunk to the next
	for _, c := range slices.Backward(h.chunks) {
		if h.file.stop.Load() || h.hasGivenUp.Load() || c.claimed.Swap(true) {
			continue
		}
		if p == nil {
			p = newParser(h.module, h.module.Text, h.file)
			p.aliases, p.templates, p.sharesTemplates = h.aliases, h.templates, true
			defer p.Editor.Close()
		}
		if !h.read(p, c) {
			p = nil // it may have stopped anywhere
			h.hasGivenUp.Store(h.withTies)
		}
	}
}

// read reports whether the chunk may be adopted.
func (h *helper) read(p *parser, c *chunk) bool {
	defer close(c.done)
	block := p.Editor.NewBlock(nil)
	s := p.openScope(p.Editor.NewRegion(), p.kindOf(h.owner), c.start)
	s.block, s.defaultDialect, s.takesBareNames = block, h.defaultDialect, h.takesBareNames
	if h.withTies {
		p.ties = &ties{names: p.names}
	}
	isSound := func() bool {
		if h.withTies {
			return len(p.opaque) == 0 && !p.ties.lacksType
		}
		return !p.scopes[0].definesValues
	}
	fault := syntax.Catch(func() {
		for p.Seek(c.start); p.Pos() < c.limit && p.atOp() && !p.stop.Load() && isSound(); {
			p.readOps(block, min(c.limit, p.Pos()+leastChunkSize))
		}
	})
	if fault != nil || !block.First().Exists() || !isSound() || p.scopes[0].undefinedLabels > 0 || !h.withTies && len(p.names.forward) > 0 {
		return false
	}
	if h.withTies {
		p.ties.outer, p.names.forward = p.names.forward, nil
	}
	c.block, c.end, c.ties = block, p.End(), p.ties
	c.findings, c.mentions, p.mentions = p.findings, p.mentions, nil
	p.names.closeRegion()
	p.scopes = p.scopes[:0]
	if p.hasNotedText() { // an earlier chunk must come upon each misfit again, to warn of the first
		p.spelled = spellings{}
		p.forgetTemplates()
	}
	p.findings = findings{}
	return true
}
