package render

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// batchSize is how much source the ops that one goroutine takes at a time should cover.
const batchSize = 64 << 10

// aheadLimit is how much text a goroutine may hold while earlier batches are not yet written.
const aheadLimit = 1 << 20

// batchBuffer returns an empty buffer with room for the text of most batches. Growing one would leave garbage of
// several times its size.
func batchBuffer() []byte { return make([]byte, 0, 3*batchSize) }

func isLarge(region store.Region) bool {
	span := region.Span()
	return span.End-span.Start >= 2*batchSize
}

// isShared reports whether an op is too large for one batch, so that the ops inside it are shared out.
func isShared(op store.Op) bool {
	return op.Span().End-op.Span().Start >= 4*batchSize && op.NumRegions() > 0
}

// cut divides the ops from first up to end into large ones and, between those, runs of small ones.
// It gives the runs as their bounds, of which there are at least two.
func cut(first, end store.Op, large func(store.Op), runs func(bounds []store.Op)) {
	bounds, size := []store.Op{first}, uint32(0)
	for op := first; op != end; op = op.Next() {
		if isShared(op) {
			runs(append(bounds, op))
			large(op)
			bounds, size = append(bounds[:0], op.Next()), 0
		} else if size += op.Span().End - op.Span().Start; size >= batchSize {
			bounds, size = append(bounds, op.Next()), 0
		}
	}
	runs(append(bounds, end))
}

// batches writes the runs of ops between one bound and the next.
func (r *renderer) batches(bounds []store.Op) {
	count := len(bounds) - 1
	if count == 1 {
		r.lines(bounds[0], bounds[1])
		return
	}
	r.sendAll()
	for len(r.helpers) < min(r.Workers, count) {
		helper := newRenderer(r.layout, nil)
		helper.Aliases, helper.W.Buf = r.Aliases, batchBuffer()
		r.helpers = append(r.helpers, helper)
	}
	parallel.Ordered(count, len(r.helpers), func(worker, batch int, awaitTurn func()) {
		helper := r.helpers[worker]
		helper.depth, helper.dialect, helper.send = r.depth, r.dialect, r.send
		helper.Drain = func() {
			if len(helper.W.Buf) >= aheadLimit {
				awaitTurn()
				helper.sendAll()
			}
		}
		helper.lines(bounds[batch], bounds[batch+1])
		awaitTurn()
		helper.sendAll()
	})
}

// batches has helpers list what the runs of ops mention, and visits that in order.
func (c *collector) batches(bounds []store.Op) {
	count := len(bounds) - 1
	if count == 1 {
		c.ops(bounds[0], bounds[1])
		return
	}
	c.settle()
	for len(c.helpers) < min(c.Workers, count) {
		helper := newCollector(c.layout, c.pinned)
		helper.lists = true
		c.helpers = append(c.helpers, helper)
	}
	parallel.Ordered(count, len(c.helpers), func(worker, batch int, awaitTurn func()) {
		helper := c.helpers[worker]
		helper.ops(bounds[batch], bounds[batch+1])
		awaitTurn()
		for _, m := range helper.mentions {
			c.visit(m.subject, m.elision)
		}
		helper.mentions = helper.mentions[:0]
	})
}
