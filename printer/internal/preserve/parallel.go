package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// A batch is a run of ops that starts on a line of its own, so that it can be written without knowing what came before.
type batch struct {
	first  store.Op
	placer placer
	line   int // where the line starts
	// kept is set if the batch is not given to a helper.
	kept bool
}

// hasDistinctAttrs reports whether the output may hold numbers that depend on the order in which it is written.
func hasDistinctAttrs(m *store.Module) bool {
	for a := range m.Attrs {
		if a.Kind == store.DistinctAttr {
			return true
		}
	}
	return false
}

func isLarge(b store.Block) bool { return b.Body().End-b.Body().Start >= 2*render.BatchSize }

// deal goes through a large block in order. It shares out all but the block's first and last ops, and large ones.
// The last of the batches that share gets only tells where the others stop.
func (p *plan) deal(b store.Block, keep func(own batch, end store.Op), share func([]batch)) {
	if p.batches[b] == nil {
		p.batches[b] = p.cutBatches(b)
	}
	batches := p.batches[b]
	for len(batches) > 1 {
		shared := 0
		for shared < len(batches)-1 && !batches[shared].kept {
			shared++
		}
		if shared == 0 {
			keep(batches[0], batches[1].first)
		} else {
			share(batches[:shared+1])
		}
		batches = batches[max(shared, 1):]
	}
	keep(batches[0], store.Op{})
}

// blockInParallel is like block.
func (p *printer) blockInParallel(b store.Block, s *setting) {
	p.deal(b,
		func(own batch, end store.Op) { p.ops(own.first, end, own.placer, s) },
		func(batches []batch) { p.share(batches, s) })
}

func (p *plan) cutBatches(b store.Block) []batch {
	placer := newPlacer(b)
	batches := []batch{{first: b.First(), placer: placer, line: int(b.Body().Start), kept: true}}
	due := b.Body().Start + render.BatchSize
	for op := b.First(); op.Exists(); op = op.Next() {
		if isResident(op) && op.Span().End < due {
			placer.pass(op)
			continue
		}
		before := placer
		at, inPlace := placer.place(op)
		large := inPlace && render.IsShared(op)
		if (large || at >= due) && at < placer.body.End {
			line := int(at)
			for line > 0 && isSpace(p.text[line-1]) {
				line--
			}
			if line > int(before.floor) && p.text[line-1] == '\n' {
				batches, due = append(batches, batch{first: op, placer: before, line: line}), at+render.BatchSize
			}
		}
		if large {
			batches[len(batches)-1].kept = true
		}
	}
	return batches
}

// share has helpers write all the batches but the last, which tells where they stop.
func (p *printer) share(batches []batch, s *setting) {
	count := len(batches) - 1
	p.copyTo(batches[0].line)
	p.sendLines()
	for len(p.helpers) < min(p.workers, count) {
		helper := newPrinter(p.plan, nil)
		helper.W.Buf = render.BatchBuffer()
		p.helpers = append(p.helpers, helper)
	}
	parallel.Ordered(count, len(p.helpers), func(worker, i int, awaitTurn func()) {
		helper, own, next := p.helpers[worker], batches[i], batches[i+1]
		helper.limit, helper.Aliases = render.AheadLimit, p.Aliases
		helper.send = func(text []byte) {
			awaitTurn()
			p.send(text)
		}
		helper.jump(own.line, own.line, shift{})
		helper.ops(own.first, next.first, own.placer, s)
		helper.copyTo(next.line)
		helper.sendLines()
	})
	p.skipTo(batches[count].line)
}
