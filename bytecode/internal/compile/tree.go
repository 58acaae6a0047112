package compile

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A label is a place in the code that jumps may name before it is known.
type label int

// rejection is the label of the Reject that the code starts with.
const rejection label = 0

// A treeWriter merges paths, which stand in the order in which they are tried. Only neighbours share a step, and a
// switch reorders only paths that exclude each other, so the first Accept that is reached is the best.
type treeWriter struct {
	*code.Program
	places []uint32 // by label
	jumps  []uint32 // the words that hold a label
}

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
	w := treeWriter{Program: c.Program, places: []uint32{0}}
	c.Functions = map[*pattern.Pattern]uint32{}
	for _, f := range c.Step.Functions() {
		c.Functions[f] = uint32(len(c.Code))
		w.write(byFunction[f], rejection)
	}
	c.Entries = make([]uint32, len(c.Names))
	var chosen []path
	for name, ranks := range byRoot {
		if len(ranks) == 0 {
			c.Entries[name] = c.Entries[0]
			continue
		}
		if name != 0 {
			ranks = append(ranks, byRoot[0]...) // the patterns for any op
			slices.Sort(ranks)
		}
		chosen = chosen[:0]
		for _, rank := range ranks {
			chosen = append(chosen, paths[rank])
		}
		c.Entries[name] = uint32(len(c.Code))
		w.write(chosen, rejection)
	}
	for _, at := range w.jumps {
		c.Code[at] = w.places[c.Code[at]]
	}
}

func (w *treeWriter) newLabel() label {
	w.places = append(w.places, 0)
	return label(len(w.places) - 1)
}

func (w *treeWriter) place(l label) { w.places[l] = uint32(len(w.Code)) }

func (w *treeWriter) jumpTo(l label) {
	w.jumps = append(w.jumps, uint32(len(w.Code)))
	w.Code = append(w.Code, uint32(l))
}

// write emits code that accepts the first of the paths to match, or else goes to miss.
func (w *treeWriter) write(paths []path, miss label) {
	for len(paths) > 0 {
		first, n := paths[0].steps[0].words, 1
		if first[0] == code.Accept {
			w.Code = append(w.Code, first...)
			return
		}
		for n < len(paths) && asksAlike(first, paths[n].steps[0].words) {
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
}

// asksAlike reports whether two steps can be one instruction.
func asksAlike(a, b []uint32) bool {
	if _, ok := switchFor(a[0]); ok {
		return a[0] == b[0] && a[1] == b[1]
	}
	// A loop is never shared: the better pattern must try every user before the next pattern tries any.
	return a[0] != code.FirstUse && slices.Equal(a, b)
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

func (w *treeWriter) writeAlike(paths []path, miss label) {
	first := paths[0].steps[0]
	if slices.ContainsFunc(paths[1:], func(p path) bool { return !slices.Equal(p.steps[0].words, first.words) }) {
		w.writeSwitch(paths, miss)
		return
	}
	if first.call != nil {
		w.Sites = append(w.Sites, compiled.Site{At: uint32(len(w.Code)), Pattern: paths[0].variant.Pattern, Node: first.call})
	}
	retry := miss
	if first.words[0] == code.NextUser {
		retry = w.newLabel()
		w.place(retry)
	}
	if w.Code = append(w.Code, first.words...); code.IsTest(first.words[0]) {
		w.jumpTo(miss)
	}
	w.write(advance(paths), retry)
}

func advance(paths []path) []path {
	for i := range paths {
		paths[i].steps = paths[i].steps[1:]
	}
	return paths
}

func (w *treeWriter) writeSwitch(paths []path, miss label) {
	key := func(p path) uint32 { return p.steps[0].words[2] }
	slices.SortStableFunc(paths, func(a, b path) int { return cmp.Compare(key(a), key(b)) })
	var cases [][]path
	for start, i := 0, 1; i <= len(paths); i++ {
		if i == len(paths) || key(paths[i]) != key(paths[start]) {
			cases, start = append(cases, paths[start:i]), i
		}
	}

	test := paths[0].steps[0].words
	opcode, _ := switchFor(test[0])
	w.Code = append(w.Code, opcode, test[1], uint32(len(cases)))
	labels := make([]label, len(cases))
	for i, alike := range cases {
		labels[i] = w.newLabel()
		w.Code = append(w.Code, key(alike[0]))
		w.jumpTo(labels[i])
	}
	w.jumpTo(miss)
	for i, alike := range cases {
		w.place(labels[i])
		w.write(advance(alike), miss)
	}
}
