package verify

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// dominators is the dominator tree of a region, found by Lengauer and Tarjan's method with simple path compression.
// Reachable blocks are numbered from 1 in depth-first order, and nothing here recurses, since a region may be long.
type dominators struct {
	number map[uint32]int32 // by block id
	// A block dominates the blocks whose first lies from its own first up to first + size.
	first, size []int32
}

func newDominators(region store.Region) *dominators {
	d := &dominators{number: map[uint32]int32{}}
	parent, predecessors := d.search(region.Entry())
	d.layOut(immediateDominators(parent, predecessors))
	return d
}

func (d *dominators) search(entry store.Block) (parent []int32, predecessors [][]int32) {
	type edge struct {
		from int32
		to   store.Block
	}
	parent, predecessors = []int32{0}, [][]int32{nil}
	for stack := []edge{{0, entry}}; len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n, seen := d.number[e.to.ID()]
		if !seen {
			n = int32(len(parent))
			d.number[e.to.ID()] = n
			parent, predecessors = append(parent, e.from), append(predecessors, nil)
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
			if dominator[v] = leastAbove(v); semi[dominator[v]] >= semi[v] {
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
func (d *dominators) layOut(dominator []int32) {
	n := len(dominator)
	d.first, d.size = make([]int32, n), make([]int32, n)
	for v := n - 1; v > 0; v-- {
		d.size[v]++
		d.size[dominator[v]] += d.size[v]
	}
	next := make([]int32, n)
	for v := 1; v < n; v++ {
		d.first[v] = next[dominator[v]]
		next[dominator[v]] += d.size[v]
		next[v] = d.first[v] + 1
	}
}

func (d *dominators) reaches(b store.Block) bool { return d.number[b.ID()] != 0 }

// dominates reports whether every path from the entry to b leads through a. So it is when there is no such path.
func (d *dominators) dominates(a, b store.Block) bool {
	i, j := d.number[a.ID()], d.number[b.ID()]
	return j == 0 || i != 0 && d.first[i] <= d.first[j] && d.first[j] < d.first[i]+d.size[i]
}
