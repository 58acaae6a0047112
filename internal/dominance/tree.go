package dominance

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Tree is the dominator tree of a region's blocks, found by Lengauer and Tarjan's method with simple path compression.
// Reachable blocks are numbered from 1 in depth-first order, and nothing here recurses, since a region may be long.
type Tree struct {
	number map[uint32]int32 // by block id
	blocks []store.Block    // by number
	// A block dominates the blocks whose first lies from its own first up to first + size.
	first, size []int32
}

// NewTree returns the tree of a region that has blocks. It holds until a block or a branch changes.
func NewTree(region store.Region) *Tree {
	t := &Tree{number: map[uint32]int32{}, blocks: []store.Block{{}}}
	parent, predecessors := t.search(region.Entry())
	t.layOut(immediateDominators(parent, predecessors))
	return t
}

// Reaches reports whether some path leads from the entry to b.
func (t *Tree) Reaches(b store.Block) bool { return t.number[b.ID()] != 0 }

// Dominates reports whether every path from the entry to b leads through a. So it is when there is no such path.
func (t *Tree) Dominates(a, b store.Block) bool {
	i, j := t.number[a.ID()], t.number[b.ID()]
	return j == 0 || i != 0 && t.first[i] <= t.first[j] && t.first[j] < t.first[i]+t.size[i]
}

// Blocks yields the reachable blocks, each directly followed by all those that it dominates.
func (t *Tree) Blocks() iter.Seq[store.Block] {
	ordered := make([]store.Block, len(t.blocks)-1)
	for n := 1; n < len(t.blocks); n++ {
		ordered[t.first[n]] = t.blocks[n]
	}
	return slices.Values(ordered)
}

func (t *Tree) search(entry store.Block) (parent []int32, predecessors [][]int32) {
	type edge struct {
		from int32
		to   store.Block
	}
	parent, predecessors = []int32{0}, [][]int32{nil}
	for stack := []edge{{0, entry}}; len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n, seen := t.number[e.to.ID()]
		if !seen {
			n = int32(len(parent))
			t.number[e.to.ID()] = n
			t.blocks = append(t.blocks, e.to)
			parent = append(parent, e.from)
			predecessors = append(predecessors, nil)
			for last, i := e.to.Last(), 0; last.Exists() && i < last.NumSuccessors(); i++ {
				stack = append(stack, edge{n, last.Successor(i)})
			}
		}
		predecessors[n] = append(predecessors[n], e.from)
	}
	return parent, predecessors
}

func immediateDominators(parent []int32, predecessors [][]int32) []int32 {
	n := int32(len(parent))
	semi, least, ancestor, dominator := make([]int32, n), make([]int32, n), make([]int32, n), make([]int32, n)
	for v := range n {
		semi[v], least[v] = v, v
	}
	var path []int32
	// leastAbove returns the block with the least semidominator on the linked path up from v.
	leastAbove := func(v int32) int32 {
		for u := v; ancestor[ancestor[u]] != 0; u = ancestor[u] {
			path = append(path, u)
		}
		for ; len(path) > 0; path = path[:len(path)-1] {
			u := path[len(path)-1]
			if above := least[ancestor[u]]; semi[above] < semi[least[u]] {
				least[u] = above
			}
			ancestor[u] = ancestor[ancestor[u]]
		}
		return least[v]
	}

	waiting := make([][]int32, n)
	for w := n - 1; w > 1; w-- {
		for _, v := range predecessors[w] {
			semi[w] = min(semi[w], semi[leastAbove(v)])
		}
		waiting[semi[w]] = append(waiting[semi[w]], w)
		ancestor[w] = parent[w]
		for _, v := range waiting[parent[w]] {
			dominator[v] = leastAbove(v)
			if semi[dominator[v]] >= semi[v] {
				dominator[v] = parent[w]
			}
		}
		waiting[parent[w]] = nil
	}
	for w := int32(2); w < n; w++ {
		if dominator[w] != semi[w] {
			dominator[w] = dominator[dominator[w]]
		}
	}
	return dominator
}

// layOut relies on a block's dominator having a lower number than the block.
func (t *Tree) layOut(dominator []int32) {
	n := len(dominator)
	t.first, t.size = make([]int32, n), make([]int32, n)
	for v := n - 1; v > 0; v-- {
		t.size[v]++
		t.size[dominator[v]] += t.size[v]
	}
	next := make([]int32, n)
	for v := 1; v < n; v++ {
		t.first[v] = next[dominator[v]]
		next[dominator[v]] += t.size[v]
		next[v] = t.first[v] + 1
	}
}
