package parser

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A large text is shared among workers by guessing where its functions start, and so cutting it into chunks. Helpers read
// chunks from the last one back, while the main parser reads on from the front. It adopts a helper's ops only if it arrives at
// exactly their start, in the block where the guessing began, and no name crosses the cut. Otherwise it reads on by itself,
// so a wrong guess costs only time.
type chunk struct {
	start, limit int
	scope        uint32 // the number of the main parser's region
	// claimed is set by whoever comes to the chunk first.
	claimed atomic.Bool

	done  chan struct{} // closed by the helper
	block store.Block   // none if it gave up
	end   int
	findings
	mentions []mention
}

const (
	leastSharedSize = 128 << 10
	leastChunkSize  = 16 << 10
	// chunksPerWorker evens out the work, since some text takes far longer to read than other text of its size.
	chunksPerWorker = 16
	farthestCut     = 1 << 18 // from the ideal place
)

// cutChunks starts the helpers, if an op near the top that is opaque or isolated from above seems to have
// siblings further on. A module with none leaves the guessing to the ops in it.
func (p *parser) cutChunks(f *frame) {
	const deepestScope = 3
	text, start := p.Text(), f.start
	if f.NumNames > 0 || len(p.scopes) > deepestScope || len(text)-start < leastSharedSize {
		return
	}
	count := min(chunksPerWorker*p.workers, (len(text)-start)/leastChunkSize)
	indent := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	for i := 1; i < count; i++ {
		share := (len(text) - start) / count
		if cut := nextSibling(text, start+share*i, min(share, farthestCut), indent); cut >= 0 {
			if n := len(p.chunks); n > 0 {
				p.chunks[n-1].limit = cut
			}
			p.chunks = append(p.chunks, &chunk{start: cut, limit: len(text), scope: p.scope().number, done: make(chan struct{})})
		}
	}
	p.waiting = p.chunks
	if len(p.chunks) > 0 {
		p.hasShared, p.sharesTemplates = true, true
		h := helper{
			module: p.module, file: p.file, chunks: p.chunks, aliases: p.aliases, templates: p.templates,
			owner: p.scope().owner.name.Text, defaultDialect: p.scope().defaultDialect, takesBareNames: p.scope().takesBareNames,
		}
		for range min(p.workers-1, len(p.chunks)) {
			p.helpers.Go(h.readChunks)
		}
	}
	if len(p.chunks) > 0 || f.Name.Text != moduleName || len(p.scopes) > 1 || p.scope().block.First().Exists() {
		p.mayCut = false
	}
}

// nextSibling returns where, within reach of an offset, an op with no results starts a line after the indent, or -1.
func nextSibling(text string, offset, reach int, indent string) int {
	text = text[:min(offset+reach, len(text))]
	for {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return -1
		}
		offset += length + 1
		if rest, ok := strings.CutPrefix(text[offset:], indent); ok && rest != "" && (rest[0] == '"' || syntax.IsIdentifierStart(rest[0])) {
			return offset + len(indent)
		}
	}
}

// A helper holds what it takes to read a chunk as the main parser would.
type helper struct {
	module                *store.Module
	file                  *file
	chunks                []*chunk
	aliases               *aliasTable
	templates             templateTable
	owner, defaultDialect string
	takesBareNames        bool
}

func (h helper) readChunks() {
	var p *parser // which keeps what it has learnt from one chunk to the next
	for _, c := range slices.Backward(h.chunks) {
		if h.file.stop.Load() || c.claimed.Swap(true) {
			continue
		}
		if p == nil {
			p = newParser(h.module, h.module.Text, h.file)
			p.aliases, p.templates, p.sharesTemplates = h.aliases, h.templates, true
			defer p.Editor.Close()
		}
		if !h.read(p, c) {
			p = nil // it may have stopped anywhere
		}
	}
}

// read reports whether the chunk can be adopted.
func (h helper) read(p *parser, c *chunk) bool {
	defer close(c.done)
	block := p.Editor.NewBlock(nil)
	s := p.openScope(p.Editor.NewRegion(), p.kindOf(h.owner), c.start)
	s.block, s.defaultDialect, s.takesBareNames = block, h.defaultDialect, h.takesBareNames
	fault := syntax.Catch(func() {
		for p.Seek(c.start); p.Pos() < c.limit && p.atOp() && !p.stop.Load(); {
			p.readOps(block, p.Pos())
		}
	})
	s = &p.scopes[0]
	if fault != nil || !block.First().Exists() || !p.isSelfContained(s) || s.undefinedLabels > 0 {
		return false
	}
	c.block, c.end = block, p.End()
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

// isSelfContained reports whether no value's name could tie the ops read so far to any others.
func (p *parser) isSelfContained(s *scope) bool { return !s.definesValues && len(p.names.forward) == 0 }

// adoptChunk appends a helper's ops to the block if they start here, and reports whether it did.
func (p *parser) adoptChunk(b store.Block) bool {
	for len(p.waiting) > 0 && p.waiting[0].start < p.Pos() {
		p.waiting[0].claimed.Store(true)
		p.waiting = p.waiting[1:]
	}
	if len(p.waiting) == 0 || p.waiting[0].start != p.Pos() {
		return false
	}
	c := p.waiting[0]
	p.waiting = p.waiting[1:]
	if !c.claimed.Swap(true) {
		return false
	}
	for i := range p.scopes {
		if !p.isSelfContained(&p.scopes[i]) {
			return false
		}
	}
	if c.scope != p.scope().number {
		return false
	}
	<-c.done
	if !c.block.Exists() {
		return false
	}
	p.Editor.AppendOps(b, c.block)
	p.merge(&c.findings)
	p.mentions = append(p.mentions, c.mentions...)
	p.takeOverMentions(len(p.mentions) - len(c.mentions))
	p.Seek(c.end)
	return true
}

// stopChunks waits for the helpers to end, and leaves the rest of the text to the main parser.
func (p *parser) stopChunks() {
	if len(p.chunks) > 0 && !p.stop.Load() {
		p.stop.Store(true)
		p.helpers.Wait()
		p.waiting = nil
	}
}
