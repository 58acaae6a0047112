package parse

import (
	"iter"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

const (
	// readAheadFrom is the size of file, in bytes, that repays a second goroutine.
	readAheadFrom = 32 << 10
	batchSize     = 64 // declarations
	batchesAhead  = 4
)

// readAhead parses in a goroutine of its own while the caller works on the earlier declarations, which takes about as long.
func readAhead(source iter.Seq2[ast.Node, diag.List]) iter.Seq2[ast.Node, diag.List] {
	return func(yield func(ast.Node, diag.List) bool) {
		batches, stopped := make(chan []parsed, batchesAhead), make(chan struct{})
		var reader parallel.Group
		defer reader.Wait()
		defer close(stopped)
		reader.Go(func() { sendBatches(source, batches, stopped) })
		for batch := range batches {
			for _, p := range batch {
				if !yield(p.declaration, p.errors) {
					return
				}
			}
		}
	}
}

func sendBatches(source iter.Seq2[ast.Node, diag.List], batches chan<- []parsed, stopped <-chan struct{}) {
	defer close(batches)
	batch := make([]parsed, 0, batchSize)
	send := func() bool {
		select {
		case batches <- batch:
			batch = make([]parsed, 0, batchSize)
			return true
		case <-stopped:
			return false
		}
	}
	for declaration, errors := range source {
		batch = append(batch, parsed{declaration, errors})
		if len(batch) == batchSize && !send() {
			return
		}
	}
	send()
}
