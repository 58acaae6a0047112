package preserve

import (
	"cmp"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// relabel finds a label for each block of a region that has none, or that was moved there and has one that is in use.
func (p *printer) relabel(region store.Region) {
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
		p.labels[b] = "^bb" + strconv.Itoa(next)
		next++
	}
}

func (p *printer) Successor(b store.Block) { p.W.Text(cmp.Or(p.labels[b], render.SourceLabel(b))) }
