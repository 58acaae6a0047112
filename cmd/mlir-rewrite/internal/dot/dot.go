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
	ops         map[store.Op]shape
	blocks      map[store.Block]shape
	arguments   map[store.Value]int
	nodes       int
	clusters    int
	depth       int
}

// A shape is the run of nodes that an op or a block takes up, and the cluster around them, if it has one.
type shape struct{ first, last, cluster int }

// Write draws a node for each op and block argument, an edge for each use and branch, and a cluster for each region.
func Write(w io.Writer, m *store.Module, highlighted map[store.Op]bool) error {
	g := &graph{
		out: bufio.NewWriter(w), highlighted: highlighted,
		ops: map[store.Op]shape{}, blocks: map[store.Block]shape{}, arguments: map[store.Value]int{},
	}
	g.open("digraph mlir")
	g.line(`graph [fontname="Helvetica", fontsize=11, labeljust=l, compound=true, newrank=true, nodesep=0.25, ranksep=0.3];`)
	g.line(`node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", color="#5b6b7f", fillcolor="#ffffff", margin="0.12,0.05", height=0.3];`)
	g.line(`edge [fontname="Helvetica", fontsize=9, color="#5b6b7f", arrowsize=0.6];`)
	for block := range m.Top.Region(0).Blocks() {
		g.block(block, 0)
	}
	for op := range m.Top.Walk() {
		if _, drawn := g.ops[op]; drawn {
			g.uses(op)
			g.branches(op)
			g.stack(op)
		}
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

func (g *graph) openCluster(label, style string) int {
	g.clusters++
	g.open(fmt.Sprint("subgraph cluster_", g.clusters))
	g.line("label=%s; %s", quote(label), style)
	return g.clusters
}

func (g *graph) node(label, style string) int {
	g.nodes++
	g.line("n%d [label=%s%s];", g.nodes, quote(label), style)
	return g.nodes
}

func (g *graph) block(b store.Block, cluster int) {
	first := g.nodes + 1
	if b.NumArgs() > 0 {
		g.open("subgraph")
		g.line("rank=same;")
		for i, arg := range b.Args().All() {
			g.arguments[arg] = g.node(argumentLabel(arg), `, style=filled, color="#7fa87a", fillcolor="#e3f2e1"`)
			if i > 0 { // within a rank, an edge orders from left to right
				g.precede(g.nodes-1, g.nodes)
			}
		}
		g.close()
	}
	for op := range b.Ops() {
		if !isClutter(op) {
			g.op(op)
		}
	}
	if first <= g.nodes {
		g.blocks[b] = shape{first, g.nodes, cluster}
	}
}

// isClutter reports whether op is a terminator that neither the text nor the dataflow shows.
func isClutter(op store.Op) bool {
	return op.Has(store.Implicit) && op.NumOperands() == 0 && op.NumResults() == 0 && op.NumRegions() == 0
}

func (g *graph) op(op store.Op) {
	var shown []int
	for i := range op.NumRegions() {
		if !isHiddenBody(op.Region(i)) {
			shown = append(shown, i)
		}
	}
	var s shape
	if len(shown) > 0 {
		s.cluster = g.openCluster("", `style="rounded,filled"; color="#9fb0c6"; fillcolor="#5b6b7f10";`)
		defer g.close()
	}
	s.first = g.node(opLabel(op), g.style(op))
	for _, i := range shown {
		if op.NumRegions() == 1 { // the op's frame serves for its only region
			g.region(op.Region(i))
			continue
		}
		g.openCluster(regionLabel(op, i), `style="rounded,filled"; color="#c4cedb"; fillcolor="#ffffff";`)
		g.region(op.Region(i))
		g.close()
	}
	s.last = g.nodes
	g.ops[op] = s
}

// isHiddenBody reports whether a region is only implied by its op's name, and so says nothing new.
func isHiddenBody(r store.Region) bool {
	return r.IsEmpty() || r.Span().IsEmpty() && !r.Parent().Has(store.Fresh|store.ChangedInside)
}

func (g *graph) region(r store.Region) {
	if r.HasOneBlock() {
		g.block(r.Entry(), 0)
		return
	}
	i := 0
	for block := range r.Blocks() {
		g.block(block, g.openCluster(blockLabel(block, i), `style="rounded,filled,dashed"; color="#9aa8ba"; fillcolor="#ffffff";`))
		g.close()
		i++
	}
}

func (g *graph) style(op store.Op) string {
	switch {
	case g.highlighted[op]:
		return `, fillcolor="#ffd966", color="#b45f06", penwidth=2`
	case op.Has(store.Opaque):
		return `, style="rounded,dashed,filled"`
	case op.NumRegions() > 0:
		return `, fillcolor="#dbe6f5"`
	case constantOf(op) != nil:
		return `, fillcolor="#eeeeee", color="#bbbbbb", fontsize=9`
	}
	return ""
}
