package parser

import (
	"maps"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/syntax"
)

// A large text is shared among workers by guessing where its functions start. Each worker reads the ops from its guess to
// the next. The main parser adopts them only if it arrives at exactly that place, in the block where the guessing began,
// and no name crosses the cut. Otherwise it reads on by itself, so a wrong guess costs only time.
type chunk struct {
	start, limit int
	scope        uint32 // the number of the main parser's region

	done   chan struct{}
	parser *parser
	block  store.Block // none if the worker gave up
}

const (
	leastChunkSize = 128 << 10
	farthestCut    = 1 << 18 // from the ideal place
)

// cutChunks starts the workers, if an op near the top that is isolated from above, and starts at an offset, seems to have
// siblings further on. A module with none leaves the guessing to the ops in it.
func (p *parser) cutChunks(start int, f *frame) {
	const deepestScope = 3
	if f.NumNames > 0 || len(p.scopes) > deepestScope {
		return
	}
	text := p.Text()
	count := min(p.workers, (len(text)-start)/leastChunkSize)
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
	if len(p.chunks) > 0 || f.Name.Text != moduleName || len(p.scopes) > 1 || p.scope().block.First().Exists() {
		p.workers = 1
	}
	if p.waiting = p.chunks; len(p.chunks) > 0 {
		aliases, owner, defaultDialect := maps.Clone(p.aliases), p.scope().owner.name.Text, p.scope().defaultDialect
		for _, c := range p.chunks {
			c.parser = newParser(p.module, p.module.Text.Source.Span(c.start, len(text)), p.file)
			c.parser.aliases = aliases
			p.readers.Go(func() { c.read(owner, defaultDialect) })
		}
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

func (c *chunk) read(owner, defaultDialect string) {
	defer close(c.done)
	p := c.parser
	defer p.Editor.Close()
	block := p.Editor.NewBlock(nil)
	p.openScope(p.Editor.NewRegion(), p.kindOf(owner)).block = block
	p.scope().defaultDialect = defaultDialect
	fault := syntax.Catch(func() {
		for p.Pos() < c.limit && p.atOp() && !p.stop.Load() {
			p.readOp(block)
		}
	})
	if s := &p.scopes[0]; fault == nil && block.First().Exists() && p.isSelfContained(s) && len(s.labels) == 0 {
		c.block = block
	}
}

// isSelfContained reports whether no value's name could tie the ops read so far to any others.
func (p *parser) isSelfContained(s *scope) bool { return !s.definesValues && len(p.names.forward) == 0 }

// adoptChunk appends a worker's ops to the block if they start here, and reports whether it did.
func (p *parser) adoptChunk(b store.Block) bool {
	for len(p.waiting) > 0 && p.waiting[0].start < p.Pos() {
		p.waiting = p.waiting[1:]
	}
	if len(p.waiting) == 0 || p.waiting[0].start != p.Pos() {
		return false
	}
	c := p.waiting[0]
	p.waiting = p.waiting[1:]
	for i := range p.scopes {
		if !p.isSelfContained(&p.scopes[i]) {
			return false
		}
	}
	if c.scope != p.scope().number {
		return false
	}
	if <-c.done; !c.block.Exists() {
		return false
	}
	p.Editor.AppendOps(b, c.block)
	p.opaque = append(p.opaque, c.parser.opaque...)
	p.warnings = append(p.warnings, c.parser.warnings...)
	p.lateLocs = append(p.lateLocs, c.parser.lateLocs...)
	p.passMentions(c.parser.scopes[0].mentions)
	p.Seek(c.parser.End())
	c.parser = nil
	return true
}

func (p *parser) stopChunks() {
	p.stop.Store(true)
	p.readers.Wait()
}
