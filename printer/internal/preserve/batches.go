package preserve

import (
	"maps"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// From an op that starts its line on, the text does not depend on what was written before. So a long block is cut at
// such ops into batches, which helpers write at the same time and hand to the printer in order.

// BatchSize is how much source a batch should cover. Tests lower it.
var BatchSize = 256 << 10

// A batch is the ops of a block from first up to end, which may be none.
type batch struct {
	first, end store.Op
	placer     placer // as it is ahead of first
	// from and to are the offsets of first and of end, if those start their lines.
	from, to int
}

func wholeBlock(b store.Block) batch { return batch{first: b.First(), placer: newPlacer(b)} }

// shares reports whether a block is to be written in batches.
func (p *printer) shares(b store.Block) bool {
	return p.workers > 1 && int(b.Body().End-b.Body().Start) >= 2*BatchSize && !p.frame.op.Exists() && p.shift.isNone()
}

// shareBlock is like block. A helper holds all the text of its batch, so the printer itself writes a large one,
// and shares the blocks in that.
func (p *printer) shareBlock(b store.Block, s *surroundings) {
	var small []batch
	for _, next := range p.batchesOf(b, s) {
		if next.from != 0 && next.to != 0 && next.to-next.from < 4*BatchSize {
			small = append(small, next)
			continue
		}
		p.shareBatches(small, *s)
		small = small[:0]
		p.ops(next, s)
	}
}

// batchesOf divides a block into batches. An op that is large enough for a batch starts one.
func (p *printer) batchesOf(b store.Block, s *surroundings) []batch {
	batches := []batch{wholeBlock(b)}
	placer := newPlacer(b)
	for op := b.First(); op.Exists(); op = op.Next() {
		last, ahead := &batches[len(batches)-1], placer
		at, inPlace := placer.place(op)
		if inPlace && int(op.Span().End)-last.from >= BatchSize && op != s.hidden && p.startsLine(int(at)) {
			last.end, last.to = op, int(at)
			batches = append(batches, batch{first: op, placer: ahead, from: int(at)})
		}
	}
	return batches
}

func (p *printer) startsLine(offset int) bool {
	return strings.HasSuffix(p.text[:offset-len(p.spacesBefore(offset))], "\n")
}

func (p *printer) spacesBefore(offset int) string {
	return p.text[len(strings.TrimRight(p.text[:offset], " \t")):offset]
}

func (p *printer) shareBatches(batches []batch, s surroundings) {
	if len(batches) == 0 {
		return
	}
	defer func(workers int) { p.workers = workers }(p.workers)
	p.prepareHelpers(render.Scope(batches[0].first.Parent()), len(batches))
	p.workers = 1 // the helpers are busy
	parallel.Ordered(len(batches), len(p.helpers), func(worker, i int, awaitTurn func()) {
		h, b := p.helpers[worker], batches[i]
		h.writeBatch(b, &s)
		awaitTurn()
		p.copyTo(b.from)
		if p.at != b.from || !p.isBlank() || p.indentation() != p.spacesBefore(b.from) {
			p.ops(b, &s) // an edit above has joined or indented the first line
			return
		}
		p.trim()
		p.write(stringOf(h.W.Buf))
		p.cursor = h.cursor
	})
}

// prepareHelpers gives each worker a printer with caches of its own, for batches in a scope of names.
func (p *printer) prepareHelpers(scope store.Op, batches int) {
	// The helpers share the numbers of values. Each fills in only those of the scopes inside its batches.
	p.names.makeRoom()
	end := p.names.fillIn(scope)
	for len(p.helpers) < min(p.workers, batches) {
		own := *p.plan
		own.aliases.tables = map[string]*render.Aliases{}
		own.aliases.ofLarge = map[store.Span]*render.Aliases{}
		p.helpers = append(p.helpers, newPrinter(&own, nil))
	}
	for _, h := range p.helpers {
		h.names.ends = map[store.Op]uint32{scope: end}
		h.names.labels = maps.Clone(p.names.labels)
	}
}

// writeBatch writes a batch from the start of its first line up to the op that follows it.
func (p *printer) writeBatch(b batch, s *surroundings) {
	p.W.Buf = append(p.W.Buf[:0], p.spacesBefore(b.from)...)
	p.lastLine = lastLine{}
	p.jump(b.from, b.from, shift{})
	p.ops(b, s)
	p.copyTo(b.to)
}
