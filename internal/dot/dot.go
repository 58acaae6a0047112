// Package dot draws the dataflow of a module in Graphviz's language.
package dot

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A graph is written in one walk. Its edges come last, since an edge inside a cluster would pull both ends into it.
type graph struct {
	out         *bufio.Writer
	highlighted map[store.Op]bool
	ops         map[store.Op]string    // the node of each op
	arguments   map[store.Value]string // the node of each block argument
	entrances   map[store.Block]string // the first node of each block
	nodes       int
	depth       int
}

// Write draws a node for each op and block argument, an edge for each use and branch, and a cluster for each region.
func Write(w io.Writer, m *store.Module, highlighted map[store.Op]bool) error {
	g := &graph{
		out: bufio.NewWriter(w), highlighted: highlighted,
		ops: map[store.Op]string{}, arguments: map[store.Value]string{}, entrances: map[store.Block]string{},
	}
	g.open("digraph mlir")
	g.line(`graph [fontname="Helvetica", fontsize=11, labeljust=l, compound=true, nodesep=0.25, ranksep=0.3];`)
	g.line(`node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", color="#5b6b7f", fillcolor="#ffffff", margin="0.12,0.05", height=0.3];`)
	g.line(`edge [fontname="Helvetica", fontsize=9, color="#5b6b7f", arrowsize=0.6];`)
	for block := range m.Top.Region(0).Blocks() {
		g.block(block)
	}
	for op := range m.Top.Walk() {
		g.edges(op)
	}
	g.close()
	return g.out.Flush()
}

func (g *graph) line(format string, args ...any) {
	const deepestIndent = 16
	_, _ = fmt.Fprintf(g.out, strings.Repeat("  ", min(g.depth, deepestIndent))+format+"\n", args...) // Flush reports a failure
}

func (g *graph) open(what string) {
	g.line("%s {", what)
	g.depth++
}

func (g *graph) close() {
	g.depth--
	g.line("}")
}

func (g *graph) name(prefix string) string {
	g.nodes++
	return fmt.Sprint(prefix, g.nodes)
}

func (g *graph) openCluster(label, style string) {
	g.open("subgraph " + g.name("cluster_"))
	g.line("label=%s; %s", quote(label), style)
}

func (g *graph) block(b store.Block) {
	g.entrances[b] = fmt.Sprint("n", g.nodes+1)
	for _, arg := range b.Args().All() {
		g.arguments[arg] = g.name("n")
		g.line(`%s [label=%s, style=filled, shape=ellipse, margin="0.02,0.01", fillcolor="#e3f2e1"];`, g.arguments[arg], quote(argumentLabel(arg)))
	}
	if b.NumArgs() == 0 && b.First().Exists() && b.First().NumRegions() > 0 {
		g.entrances[b] = fmt.Sprint("n", g.nodes+2) // after the op's cluster
	}
	for op := range b.Ops() {
		if !isClutter(op) {
			g.op(op)
		}
	}
}

// isClutter reports whether op is a terminator that neither the text nor the dataflow shows.
func isClutter(op store.Op) bool {
	return op.Has(store.Implicit) && op.NumOperands() == 0 && op.NumResults() == 0 && op.NumRegions() == 0
}

func (g *graph) op(op store.Op) {
	if op.NumRegions() > 0 {
		g.openCluster("", `style="rounded,filled"; color="#b8c4d4"; fillcolor="#f3f6fa";`)
		defer g.close()
	}
	g.ops[op] = g.name("n")
	g.line("%s [label=%s%s];", g.ops[op], quote(opLabel(op)), g.style(op))
	for i := range op.NumRegions() {
		if region := op.Region(i); !isHiddenBody(region) {
			g.region(region, regionLabel(op, i))
		}
	}
}

// isHiddenBody reports whether a region is only implied by its op's name, and so says nothing new.
func isHiddenBody(r store.Region) bool {
	return r.IsEmpty() || r.Span().IsEmpty() && !r.Parent().Has(store.Fresh|store.ChangedInside)
}

func (g *graph) region(r store.Region, label string) {
	g.openCluster(label, `style="rounded,filled"; color="#d5dce6"; fillcolor="#fcfdff";`)
	defer g.close()
	if r.HasOneBlock() {
		g.block(r.Entry())
		return
	}
	i := 0
	for block := range r.Blocks() {
		g.openCluster(blockLabel(block, i), `style="rounded,dashed"; color="#9aa8ba";`)
		g.block(block)
		g.close()
		i++
	}
}

func (g *graph) style(op store.Op) string {
	switch {
	case g.highlighted[op]:
		return `, fillcolor="#ffd966", color="#b45f06", penwidth=2`
	case op.NumRegions() > 0:
		return `, fillcolor="#dbe6f5"`
	case op.Has(store.Opaque):
		return `, style="rounded,dashed,filled"`
	case constantOf(op) != nil:
		return `, fillcolor="#eeeeee", color="#bbbbbb", fontsize=9`
	}
	return ""
}

func (g *graph) edges(op store.Op) {
	to, drawn := g.ops[op]
	if !drawn {
		return
	}
	for _, value := range op.Operands().All() {
		switch definer := value.Definer(); {
		case !definer.Exists():
			g.line("%s -> %s;", g.arguments[value], to)
		case definer.NumResults() > 1:
			g.line(`%s -> %s [label=" #%d"];`, g.ops[definer], to, value.Index())
		case constantOf(definer) != nil:
			g.line(`%s -> %s [color="#bbbbbb"];`, g.ops[definer], to)
		default:
			g.line("%s -> %s;", g.ops[definer], to)
		}
	}
	for i := range op.NumSuccessors() {
		g.line(`%s -> %s [style=dashed, color="#3c78d8"];`, to, g.entrances[op.Successor(i)])
	}
	// An op stands above the regions that it holds.
	for region := range op.Regions() {
		if entry := region.Entry(); !isHiddenBody(region) && (entry.NumArgs() > 0 || entry.First().Exists() && !isClutter(entry.First())) {
			g.line("%s -> %s [style=invis];", to, g.entrances[entry])
		}
	}
}
