package parser

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A large text is shared among workers by guessing where its functions start, or the ops of a long block, and so cutting it
// into chunks. Helpers read chunks from the last one back, while the main parser reads on from the front. It adopts a
// helper's ops only if it arrives at exactly their start, in the region where the guessing began, and would have read the
// same. Otherwise it reads on by itself, so a wrong guess costs only time.
type chunk struct {
	start, limit int
	scope        uint32 // the serial of the main parser's region
	// claimed is set by whoever comes to the chunk first.
	claimed atomic.Bool

	done  chan struct{} // closed by the helper
	block store.Block   // none if it gave up
	end   int
	findings
	mentions []mention
	ties     *ties // nil for a chunk of functions
}

const (
	leastSharedSize = 128 << 10
	leastChunkSize  = 16 << 10
	// chunksPerWorker evens out the work, since some text takes far longer to read than other text of its size.
	chunksPerWorker = 16
	farthestCut     = 1 << 18 // from the ideal place
	// longBlock is the number of ops after which the rest of a block may be worth sharing.
	longBlock = 1 << 10
)

// cutFunctions shares the text if an op near the top that is opaque or isolated from above seems to have siblings further on.
// A module with none leaves the guessing to the ops in it.
func (p *parser) cutFunctions(f *frame) {
	const deepestScope = 3
	if f.NumNames > 0 || len(p.scopes) > deepestScope || len(p.Text())-f.start < leastSharedSize {
		return
	}
	isOnlyModule := f.Name.Text == moduleName && len(p.scopes) == 1 && !p.scope().block.First().Exists()
	p.mayCutFunctions = !p.share(f.start, len(p.Text()), false) && isOnlyModule
}

// cutBlock shares the rest of the region at hand, if that seems long and is not shared yet.
func (p *parser) cutBlock() {
	text := p.Text()
	if len(p.waiting) > 0 {
		text = text[:p.waiting[0].start]
	}
	if len(text)-p.Pos() < leastSharedSize || !p.atLineStart() || !p.mayTie() || len(p.opaque) > 0 {
		return
	}
	end := regionEnd(text, p.Pos())
	if end-p.Pos() >= leastSharedSize && (end < len(text) || len(p.waiting) == 0) {
		p.mayCutBlocks = p.share(p.Pos(), end, true) // searching again and again would be quadratic
	}
}

// regionEnd returns the first } that starts a line and is indented less than the one with an offset, or the end of text.
func regionEnd(text string, at int) int {
	indent := len(syntax.IndentAt(text, at))
	for indent > 0 {
		length := strings.IndexByte(text[at:], '}')
		if length < 0 {
			break
		}
		at += length
		if ahead := strings.TrimRight(text[:at], " \t"); at-len(ahead) < indent && strings.HasSuffix(ahead, "\n") {
			return at
		}
		at++
	}
	return len(text)
}

// share cuts the text between the op at one offset and another, starts the helpers, and reports whether it did.
func (p *parser) share(start, end int, withTies bool) bool {
	if p.stop.Load() {
		return false
	}
	text := p.Text()[:end]
	count := min(chunksPerWorker*p.workers, (end-start)/leastChunkSize)
	indent := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	s := p.scope()
	h := &helper{
		module: p.module, file: p.file, aliases: p.aliases, templates: p.templates, withTies: withTies,
		owner: s.owner.name.Text, defaultDialect: s.defaultDialect, takesBareNames: s.takesBareNames,
	}
	for i := 1; i < count; i++ {
		size := (end - start) / count
		if cut := nextSibling(text, start+size*i, min(size, farthestCut), indent, withTies); cut >= 0 {
			if n := len(h.chunks); n > 0 {
				h.chunks[n-1].limit = cut
			}
			h.chunks = append(h.chunks, &chunk{start: cut, limit: end, scope: s.serial, done: make(chan struct{})})
		}
	}
	if len(h.chunks) == 0 {
		return false
	}
	p.waiting = slices.Concat(h.chunks, p.waiting)
	p.hasShared, p.hasHelpers, p.sharesTemplates = true, true, true
	for range min(p.workers-1, len(h.chunks)) {
		p.helpers.Go(h.readChunks)
	}
	return true
}

// nextSibling returns where, within reach of an offset, an op with or without results starts a line after the indent, or -1.
func nextSibling(text string, offset, reach int, indent string, hasResults bool) int {
	text = text[:min(offset+reach, len(text))]
	for {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return -1
		}
		offset += length + 1
		rest, ok := strings.CutPrefix(text[offset:], indent)
		if ok && rest != "" && (hasResults && rest[0] == '%' || !hasResults && (rest[0] == '"' || syntax.IsIdentifierStart(rest[0]))) {
			return offset + len(indent)
		}
	}
}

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
	if !c.claimed.Swap(true) || c.scope != p.scope().serial {
		return false
	}
	<-c.done
	switch {
	case !c.block.Exists():
		return false
	case c.ties == nil && (len(p.names.forward) > 0 || slices.ContainsFunc(p.scopes, func(s scope) bool { return s.definesValues })):
		return false
	case c.ties != nil && !p.tie(c):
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
	if p.hasHelpers && !p.stop.Load() {
		p.stop.Store(true)
		p.helpers.Wait()
		p.waiting = nil
	}
}
