package dominance

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Tree is the dominator tree of a region's blocks, found by Lengauer and Tarjan's method with simple path compression.
// Reachable blocks are numbered from 1 in depth-first order, and nothing here recurses, since a region may be long.
type Tree struct {
	region store.Region
	// numbers is by block id. The trees of an Info share it, so an entry counts only if its node has that block.
	numbers *store.SideTable[int32]
	nodes   []node // by number
	edges   []edge // from index 1
}

// A node is a reachable block. It names other blocks by their numbers, with 0 for none.
type node struct {
	block        uint32
	parent       int32 // in the search
	predecessors int32 // the first of a list in Tree.edges
	dominator    int32
	// A block dominates the blocks whose first lies from its own first up to first + size.
	first, size int32

	// The state of the method. waiting starts the list of the blocks whose semidominator this is.
	semi, least, ancestor int32
	waiting, nextWaiting  int32
	nextFirst             int32 // for the next of the blocks that this one dominates directly
}

type edge struct{ from, next int32 }

// build makes t the tree of a region, in the lists that it has.
func (t *Tree) build(region store.Region) {
	t.region = region
	t.nodes = append(t.nodes[:0], node{})
	t.edges = append(t.edges[:0], edge{})
	t.search()
	t.findDominators()
	t.layOut()
}

// number returns 0 for a block that has not been reached.
func (t *Tree) number(block uint32) int32 {
	if n := *t.numbers.At(block); int(n) < len(t.nodes) && t.nodes[n].block == block {
		return n
	}
	return 0
}

// Reaches reports whether some path leads from the entry to b.
func (t *Tree) Reaches(b store.Block) bool { return t.number(b.ID()) != 0 }

// Dominates reports whether every path from the entry to b leads through a. So it is when there is no such path.
func (t *Tree) Dominates(a, b store.Block) bool {
	i, j := t.number(a.ID()), t.number(b.ID())
	above, below := &t.nodes[i], &t.nodes[j]
	return j == 0 || i != 0 && above.first <= below.first && below.first < above.first+above.size
}

// Blocks yields the reachable blocks, each directly followed by all those that it dominates.
func (t *Tree) Blocks() iter.Seq[store.Block] {
	ordered := make([]store.Block, len(t.nodes)-1)
	for _, n := range t.nodes[1:] {
		ordered[n.first] = t.region.Module().Block(n.block)
	}
	return slices.Values(ordered)
}

func (t *Tree) search() {
	type step struct {
		from int32
		to   uint32
	}
	const usualDepth = 64
	stack := append(make([]step, 0, usualDepth), step{0, t.region.Entry().ID()})
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n := t.number(s.to)
		if n == 0 {
			n = int32(len(t.nodes))
			*t.numbers.At(s.to) = n
			t.nodes = append(t.nodes, node{block: s.to, parent: s.from, semi: n, least: n})
			for last, i := t.region.Module().Block(s.to).Last(), 0; last.Exists() && i < last.NumSuccessors(); i++ {
				stack = append(stack, step{n, last.Successor(i).ID()})
			}
		}
		t.edges = append(t.edges, edge{s.from, t.nodes[n].predecessors})
		t.nodes[n].predecessors = int32(len(t.edges) - 1)
	}
}

func (t *Tree) findDominators() {
	nodes := t.nodes
	for w := int32(len(nodes) - 1); w > 1; w-- {
		n := &nodes[w]
		for e := n.predecessors; e != 0; e = t.edges[e].next {
			n.semi = min(n.semi, nodes[t.leastAbove(t.edges[e].from)].semi)
		}
		n.nextWaiting, nodes[n.semi].waiting = nodes[n.semi].waiting, w
		n.ancestor = n.parent
		for v := nodes[n.parent].waiting; v != 0; v = nodes[v].nextWaiting {
			nodes[v].dominator = t.leastAbove(v)
			if nodes[nodes[v].dominator].semi >= nodes[v].semi {
				nodes[v].dominator = n.parent
			}
		}
		nodes[n.parent].waiting = 0
	}
	for w := 2; w < len(nodes); w++ {
		if n := &nodes[w]; n.dominator != n.semi {
			n.dominator = nodes[n.dominator].dominator
		}
	}
}

// leastAbove returns the block with the least semidominator on the linked path up from v, and shortens that path.
func (t *Tree) leastAbove(v int32) int32 {
	const usualLength = 16
	nodes, path := t.nodes, make([]int32, 0, usualLength)
	for u := v; nodes[nodes[u].ancestor].ancestor != 0; u = nodes[u].ancestor {
		path = append(path, u)
	}
	for _, u := range slices.Backward(path) {
		n, above := &nodes[u], &nodes[nodes[u].ancestor]
		if nodes[above.least].semi < nodes[n.least].semi {
			n.least = above.least
		}
		n.ancestor = above.ancestor
	}
	return nodes[v].least
}

// layOut relies on a block's dominator having a lower number than the block.
func (t *Tree) layOut() {
	nodes := t.nodes
	for v := len(nodes) - 1; v > 0; v-- {
		nodes[v].size++
		nodes[nodes[v].dominator].size += nodes[v].size
	}
	for v := 1; v < len(nodes); v++ {
		n := &nodes[v]
		above := &nodes[n.dominator]
		n.first = above.nextFirst
		above.nextFirst += n.size
		n.nextFirst = n.first + 1
	}
}
