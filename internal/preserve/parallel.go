package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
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

// blockInParallel is like block, and shares out all but the block's first and last ops, and large ones.
func (p *printer) blockInParallel(b store.Block, s *setting) {
	batches := p.batches(b)
	for len(batches) > 1 {
		shared := 0
		for shared < len(batches)-1 && !batches[shared].kept {
			shared++
		}
		if shared == 0 {
			p.ops(batches[0].first, batches[1].first, batches[0].placer, s)
		} else {
			p.share(batches[:shared+1], s)
		}
		batches = batches[max(shared, 1):]
	}
	p.ops(batches[0].first, store.Op{}, batches[0].placer, s)
}

func (p *printer) batches(b store.Block) []batch {
	placer := newPlacer(b)
	batches := []batch{{first: b.First(), placer: placer, line: int(b.Body().Start), kept: true}}
	for op := b.First(); op.Exists(); op = op.Next() {
		before := placer
		at, inPlace := placer.place(op)
		large := inPlace && render.IsShared(op)
		if last := batches[len(batches)-1]; (large || int(at)-last.line >= render.BatchSize) && at < placer.body.End {
			line := int(at)
			for line > 0 && isSpace(p.text[line-1]) {
				line--
			}
			if line > int(before.floor) && p.text[line-1] == '\n' {
				batches = append(batches, batch{first: op, placer: before, line: line})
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
		p.helpers = append(p.helpers, newPrinter(p.plan, nil))
	}
	render.Ordered(count, len(p.helpers), func(worker, i int, awaitTurn func()) {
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
