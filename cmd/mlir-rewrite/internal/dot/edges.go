package dot

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (g *graph) uses(op store.Op) {
	to := g.ops[op].first
	for _, value := range op.Operands().All() {
		definer := value.Definer()
		if !definer.Exists() {
			g.line("n%d -> n%d;", g.arguments[value], to)
			continue
		}
		from, style := g.ops[definer], ""
		if definer.NumResults() > 1 {
			style = fmt.Sprintf(` [label=" #%d"]`, value.Index())
		} else if constantOf(definer) != nil {
			style = ` [color="#bbbbbb"]`
		}
		if from.cluster != 0 && from.last < to { // the value leaves from the foot of the frame
			style += fmt.Sprintf(" [ltail=cluster_%d]", from.cluster)
			g.precede(from.last, to)
		}
		g.line("n%d -> n%d%s;", from.first, to, style)
	}
}

func (g *graph) branches(op store.Op) {
	from := g.ops[op].first
	for i := range op.NumSuccessors() {
		target, drawn := g.blocks[op.Successor(i)]
		if !drawn {
			continue
		}
		style := ""
		if target.first <= from { // a loop must not turn its blocks upside down
			style = ", constraint=false"
		}
		if target.cluster != 0 && op.Successor(i) != op.Block() {
			style += fmt.Sprint(", lhead=cluster_", target.cluster)
		}
		g.line(`n%d -> n%d [style=dashed, color="#3c78d8"%s];`, from, target.first, style)
	}
}

// stack puts an op above its regions.
func (g *graph) stack(op store.Op) {
	for region := range op.Regions() {
		if isHiddenBody(region) {
			continue
		}
		if entry, drawn := g.blocks[region.Entry()]; drawn {
			g.precede(g.ops[op].first, entry.first)
		}
		for block := range region.Blocks() {
			g.order(block)
		}
	}
}

// order keeps a block's ops from floating above its first node, and its last op at the foot if no operand holds it there.
func (g *graph) order(b store.Block) {
	top := g.blocks[b].first
	for op := range b.Ops() {
		switch s, drawn := g.ops[op]; {
		case !drawn || s.first == top || usesOwnBlock(op):
		case op == b.Last():
			g.precede(s.first-1, s.first)
		case op.NumOperands() == 0:
			g.line("n%d -> n%d [style=invis, minlen=0, weight=0];", top, s.first)
		default:
			g.precede(top, s.first)
		}
	}
}

func usesOwnBlock(op store.Op) bool {
	for _, value := range op.Operands().All() {
		if value.Block() == op.Block() {
			return true
		}
	}
	return false
}

func (g *graph) precede(first, second int) { g.line("n%d -> n%d [style=invis];", first, second) }
