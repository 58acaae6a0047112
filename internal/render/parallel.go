package render

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// BatchSize is how much source the ops that one goroutine takes at a time should cover.
const BatchSize = 128 << 10

// AheadLimit is how much text a goroutine may hold while earlier batches are not yet written.
const AheadLimit = 1 << 20

func isLarge(region store.Region) bool {
	span := region.Span()
	return span.End-span.Start >= 2*BatchSize
}

// IsShared reports whether an op is too large for one batch, so that the ops inside it are shared out.
func IsShared(op store.Op) bool {
	return op.Span().End-op.Span().Start >= 4*BatchSize && op.NumRegions() > 0
}

// linesInParallel is like lines. It shares runs of small ops out, and goes into large ones to do the same there.
func (r *renderer) linesInParallel(first, end store.Op) {
	starts, size := []store.Op{first}, uint32(0)
	for op := first; op != end; op = op.Next() {
		if IsShared(op) {
			r.batches(append(starts, op))
			r.line(op)
			starts, size = append(starts[:0], op.Next()), 0
		} else if size += op.Span().End - op.Span().Start; size >= BatchSize {
			starts, size = append(starts, op.Next()), 0
		}
	}
	r.batches(append(starts, end))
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
		helper.Aliases = r.Aliases
		r.helpers = append(r.helpers, helper)
	}
	Ordered(count, len(r.helpers), func(worker, batch int, awaitTurn func()) {
		helper := r.helpers[worker]
		helper.depth, helper.dialect, helper.send = r.depth, r.dialect, r.send
		helper.Drain = func() {
			if len(helper.W.Buf) >= AheadLimit {
				awaitTurn()
				helper.sendAll()
			}
		}
		helper.lines(bounds[batch], bounds[batch+1])
		awaitTurn()
		helper.sendAll()
	})
}

// Ordered runs count jobs on some goroutines. In a job, awaitTurn returns once all the jobs before it have ended.
func Ordered(count, workers int, job func(worker, index int, awaitTurn func())) {
	turns := make([]chan struct{}, count+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				job(worker, i, func() { <-turns[i] })
				<-turns[i]
				close(turns[i+1])
			}
		})
	}
	group.Wait()
}
