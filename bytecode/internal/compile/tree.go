package compile

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

func (c *compiler) buildTrees(paths []path) {
	byRoot := make([][]int, len(c.Names))
	byFunction := map[*pattern.Pattern][]path{}
	for i, p := range paths {
		if root := p.variant.Root; root != nil {
			name := c.NameIndex[root.OpName]
			byRoot[name] = append(byRoot[name], i)
		} else {
			byFunction[p.variant.Pattern] = append(byFunction[p.variant.Pattern], p)
		}
	}
	c.Functions = map[*pattern.Pattern]uint32{}
	for _, f := range c.Step.Functions() {
		c.Functions[f] = c.out.entry(byFunction[f])
	}
	c.Entries, c.Queries = make([]uint32, len(c.Names)), make([][]uint32, len(c.Names))
	for name, ranks := range byRoot {
		if len(ranks) == 0 {
			c.Entries[name], c.Queries[name] = c.Entries[0], c.Queries[0]
			continue
		}
		if name != 0 {
			ranks = append(ranks, byRoot[0]...) // the patterns for any op
			slices.Sort(ranks)
		}
		c.buildEntries(name, mapped.Slice(ranks, func(rank int) path { return paths[rank] }))
	}
}

// buildEntries writes one tree for each query with a root of that name, and one for all the other patterns.
func (c *compiler) buildEntries(name int, paths []path) {
	owner := func(p path) *pattern.Pattern { return p.variant.Pattern }
	for _, variants := range runs(paths, owner) {
		if owner(variants[0]).IsQuery {
			c.Queries[name] = append(c.Queries[name], c.out.entry(variants))
		}
	}
	c.Entries[name] = c.out.entry(slices.DeleteFunc(paths, func(p path) bool { return owner(p).IsQuery }))
}

// runs cuts the paths wherever their key changes.
func runs[Key comparable](paths []path, key func(path) Key) (all [][]path) {
	for start, i := 0, 1; i <= len(paths); i++ {
		if i == len(paths) || key(paths[i]) != key(paths[start]) {
			all = append(all, paths[start:i])
			start = i
		}
	}
	return all
}

// entry writes the tree for the paths, and returns its start.
func (w *writer) entry(paths []path) uint32 {
	if len(paths) == 0 {
		return w.places[rejection]
	}
	start := w.here()
	w.tree(paths, rejection)
	return start
}

// tree writes code that accepts the first of the paths to match, or else goes to miss. Only neighbours share a step,
// and a switch reorders only paths that exclude each other, so the first Accept that is reached is the best.
func (w *writer) tree(paths []path, miss label) {
	for len(paths) > 1 && len(paths[0].steps) > 1 {
		n := 1
		for n < len(paths) && asksAlike(paths[0].steps[0].words, paths[n].steps[0].words) {
			n++
		}
		if n == len(paths) {
			w.writeAlike(paths, miss)
			return
		}
		next := w.newLabel()
		w.writeAlike(paths[:n], next)
		w.place(next)
		paths = paths[n:]
	}
	w.steps(paths[0].steps, miss) // it is alone, or only its Accept is left
}

// asksAlike reports whether two steps can be one instruction.
func asksAlike(a, b []uint32) bool {
	// No search or choice is shared: the better pattern must try every way to match before the next pattern tries any.
	if a == nil || b == nil || a[0] == code.FirstUse {
		return false
	}
	if _, ok := switchFor(a[0]); ok {
		return a[0] == b[0] && a[1] == b[1]
	}
	return slices.Equal(a, b)
}

func switchFor(test code.Opcode) (code.Opcode, bool) {
	switch test {
	case code.IsName:
		return code.SwitchName, true
	case code.IsType:
		return code.SwitchType, true
	case code.IsAttr:
		return code.SwitchAttr, true
	}
	return 0, false
}

func (w *writer) writeAlike(paths []path, miss label) {
	first := paths[0].steps[0]
	if slices.ContainsFunc(paths[1:], func(p path) bool { return !slices.Equal(p.steps[0].words, first.words) }) {
		w.writeSwitch(paths, miss)
		return
	}
	w.tree(advance(paths), w.step(first, miss))
}

func advance(paths []path) []path {
	for i := range paths {
		paths[i].steps = paths[i].steps[1:]
	}
	return paths
}

func (w *writer) writeSwitch(paths []path, miss label) {
	key := func(p path) uint32 { return p.steps[0].words[2] }
	slices.SortStableFunc(paths, func(a, b path) int { return cmp.Compare(key(a), key(b)) })
	cases := runs(paths, key)

	test := paths[0].steps[0].words
	opcode, _ := switchFor(test[0])
	w.Code = append(w.Code, opcode, test[1], uint32(len(cases)))
	labels := make([]label, len(cases))
	for i, alike := range cases {
		labels[i] = w.newLabel()
		w.jumpTo(labels[i], key(alike[0]))
	}
	w.jumpTo(miss)
	for i, alike := range cases {
		w.place(labels[i])
		w.tree(advance(alike), miss)
	}
}
