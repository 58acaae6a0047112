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
	number map[uint32]int32 // by block id
	nodes  []node           // by number
	edges  []edge           // from index 1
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
}

type edge struct{ from, next int32 }

// NewTree returns the tree of a region that has blocks. It holds until a block or a branch changes.
func NewTree(region store.Region) *Tree { return newTree(region, Tree{}) }

// newTree builds the tree in the lists of an old one.
func newTree(region store.Region, old Tree) *Tree {
	n := region.NumBlocks()
	t := &Tree{region: region, number: make(map[uint32]int32, n)}
	t.nodes = append(slices.Grow(old.nodes[:0], n+1), node{})
	t.edges = append(slices.Grow(old.edges[:0], 2*n), edge{})
	t.search()
	t.findDominators()
	t.layOut()
	return t
}

// Reaches reports whether some path leads from the entry to b.
func (t *Tree) Reaches(b store.Block) bool { return t.number[b.ID()] != 0 }

// Dominates reports whether every path from the entry to b leads through a. So it is when there is no such path.
func (t *Tree) Dominates(a, b store.Block) bool {
	i, j := t.number[a.ID()], t.number[b.ID()]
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
		n, seen := t.number[s.to]
		if !seen {
			n = int32(len(t.nodes))
			t.number[s.to] = n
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
	next := make([]int32, len(nodes))
	for v := 1; v < len(nodes); v++ {
		n := &nodes[v]
		n.first = next[n.dominator]
		next[n.dominator] += n.size
		next[v] = n.first + 1
	}
}
