package parser

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// The ties of a chunk from the middle of a block are the names that it has in common with the text around it.
// Its helper takes each value from above for one that is defined further on, and so gives it a placeholder.
type ties struct {
	names *nameTable // the helper's
	outer map[forwardKey]forwardUse
	// inner holds the first ID of each group of values in the chunk's regions. No outer value may have such a name.
	inner []uint32
	// lacksType is set if an op's syntax has asked for the type of a value from above.
	lacksType bool
}

// mayTie reports whether each name in the region at hand is known to stand for one value, as none is in an opaque op.
func (p *parser) mayTie() bool { return len(p.names.forward) == 0 && p.scope().hidesBelow == 0 }

// tie gives a chunk the values from above that it uses, and defines those of its own.
// It does nothing and reports false unless reading the chunk here would have given the same ops.
func (p *parser) tie(c *chunk) bool {
	outer := func(key forwardKey, use forwardUse) store.Value {
		if first, _ := p.names.find(use.at, len(key.name)); first.Exists() {
			return member(first, key.index)
		}
		return store.Value{}
	}
	isTaken := func(id uint32) bool {
		v := p.module.Value(id)
		earlier, _ := p.names.find(int(v.NameAt())-1, len(p.nameOf(v)))
		return earlier.Exists()
	}
	if !p.mayTie() || slices.ContainsFunc(c.ties.inner, isTaken) {
		return false
	}
	for key, use := range c.ties.outer {
		if v, used := outer(key, use), use.placeholder.Type(); !v.Exists() || used != v.Type() && used != p.Ctx.Unknown {
			return false
		}
	}

	p.blocks = append(p.blocks, c.block) // in case a name is defined twice
	for key, use := range c.ties.outer {
		p.Editor.AppendUses(use.placeholder, outer(key, use))
	}
	for op := c.block.First(); op.Exists(); op = op.Next() {
		for first, end := 0, 0; first < op.NumResults() && op.Result(first).NameAt() != 0; first = end {
			v := op.Result(first)
			for end < op.NumResults() && op.Result(end).NameAt() == v.NameAt() {
				end++
			}
			p.define(p.nameOf(v), int(v.NameAt())-1, op.Results().Slice(first, end))
		}
	}
	return true
}
