package preserve

import (
	"cmp"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// relabel finds a label for each block of a region that has none, or that was moved there and has one that is in use.
func (n *names) relabel(region store.Region) {
	owners := map[string]store.Block{}
	for b := range region.Blocks() {
		label := render.SourceLabel(b)
		if owner := owners[label]; !owner.Exists() || owner.IsTaken() && !b.IsTaken() {
			owners[label] = b
		}
	}
	next := 0
	for b := range region.Blocks() {
		if label := render.SourceLabel(b); label != "" && owners[label] == b {
			continue
		}
		for owners["^bb"+strconv.Itoa(next)].Exists() {
			next++
		}
		n.labels[b] = "^bb" + strconv.Itoa(next)
		next++
	}
}

// AppendLabel appends a block's label in the output.
func (n *names) AppendLabel(buf []byte, b store.Block) []byte {
	return append(buf, cmp.Or(n.labels[b], render.SourceLabel(b))...)
}
