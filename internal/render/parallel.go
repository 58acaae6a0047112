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

// shareLines is like lines, and has the helpers write the runs of small ops between the large ones.
func (r *renderer) shareLines(first, end store.Op) {
	bounds := []store.Op{first}
	size := uint32(0)
	for op := first; op != end; op = op.Next() {
		size += op.Span().End - op.Span().Start
		switch {
		case isShared(op):
			r.batches(append(bounds, op))
			r.line(op)
			bounds, size = append(bounds[:0], op.Next()), 0
		case size >= batchSize:
			bounds, size = append(bounds, op.Next()), 0
		}
	}
	r.batches(append(bounds, end))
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
