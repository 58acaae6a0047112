package preserve

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// relabel adds a label for each block of a region that has none, or that was taken there and has one that is in use.
func relabel(labels map[store.Block]string, region store.Region) {
	owners := map[string]store.Block{}
	for b := range region.Blocks() {
		if label := render.SourceLabel(b); !owners[label].Exists() || owners[label].IsTaken() && !b.IsTaken() {
			owners[label] = b
		}
	}
	next := 0
	for b := range region.Blocks() {
		if label := render.SourceLabel(b); label == "" || owners[label] != b {
			for label = ""; label == "" || owners[label].Exists(); next++ {
				label = "^bb" + strconv.Itoa(next)
			}
			labels[b] = label
		}
	}
}

// needsLabel reports whether the block would not be read as one, were it written with no label.
func needsLabel(b store.Block, generic bool) bool {
	if !b.IsEntry() || b.First().Exists() || b.NumArgs() > 0 {
		return false
	}
	return generic || !b.Parent().HasTrait(ods.SingleBlock) && !b.Parent().Is("builtin.module")
}

func (p *printer) label(b store.Block) {
	label := b.Label()
	if p.labels[b] != "" || b.ArgsChanged() || strings.Contains(p.text[label.Start:label.End], "//") {
		p.Label(b) // the comments have been written already
		return
	}
	back := p.jump(int(label.Start), int(label.End), p.shift)
	start := len(p.splices)
	p.addDefinitions(b.Args())
	p.apply(start, nil)
	p.copyTo(int(label.End))
	p.cursor = back
}

func (p *printer) Successor(b store.Block) {
	label := p.labels[b]
	if label == "" {
		label = render.SourceLabel(b)
	}
	p.W.Text(label)
}
