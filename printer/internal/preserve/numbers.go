package preserve

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// number numbers the values of a scope, unless that has been done, and returns its end. scratch is the caller's, to be reused.
func (n *names) number(op store.Op, scratch *[]uint32) uint32 {
	n.lock.Lock()
	if n.numbers == nil {
		n.numbers = make([]uint32, n.m.ValueLimit())
	}
	s := n.scopes[op]
	if s == nil {
		s = &scope{}
		n.scopes[op] = s
	}
	n.lock.Unlock()

	s.numbering.Do(func() {
		if !op.Exists() {
			return
		}
		c := counter{names: n, text: n.m.Text.Source.Text(), next: n.number(render.Scope(op.Parent()), scratch)}
		c.wanting = (*scratch)[:0]
		c.visit(op, true)
		if len(c.wanting)+len(c.hidden) > 0 {
			for _, inner := range c.isolated {
				c.visit(inner, false)
			}
			for name := range n.reserved[op] {
				c.pass(name, 1)
			}
		}
		*scratch = append(c.wanting, c.hidden...)
		for _, id := range *scratch {
			c.next++
			n.numbers[id] = c.next
		}
		s.end = c.next
	})
	return s.end
}

// A counter finds the values of a scope that need numbers, and the first number that is free.
type counter struct {
	*names
	text string
	next uint32
	// Values that the source has no names for come last, since they are seldom written.
	wanting, hidden []uint32
	isolated        []store.Op
}

// visit looks at the values in the op's regions. own is set if they are the scope's own.
func (c *counter) visit(op store.Op, own bool) {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b.Exists(); b = b.Next() {
			for i := range b.NumArgs() {
				c.value(b.Arg(i), op, own)
			}
			c.visitOps(b, own)
		}
	}
}

func (c *counter) visitOps(b store.Block, own bool) {
	for op := b.First(); op.Exists(); op = op.Next() {
		for i := range op.NumResults() {
			v := op.Result(i)
			if at := v.NameAt(); at != 0 && len(c.givenUp) == 0 && !ascii.IsDigit(c.text[at]) {
				continue // it keeps a name that is no number
			}
			if i == 0 || v.NameAt() != op.Result(i-1).NameAt() {
				c.value(v, op, own)
			}
		}
		switch {
		case op.NumRegions() == 0:
		case own && op.HasTrait(ods.IsolatedFromAbove):
			c.isolated = append(c.isolated, op)
		default:
			c.visit(op, own)
		}
	}
}

func (c *counter) value(first store.Value, owner store.Op, own bool) {
	c.pass(c.text, int(first.NameAt()))
	switch {
	case !own || c.keepsName(first):
	case first.NameAt() == 0 && !owner.Has(store.Fresh):
		c.hidden = append(c.hidden, first.ID())
	default:
		c.wanting = append(c.wanting, first.ID())
	}
}

// pass raises next above the name at an offset, if that is a number which counting could reach.
func (c *counter) pass(text string, at int) {
	if at == 0 || !ascii.IsDigit(text[at]) {
		return
	}
	if number, err := strconv.ParseUint(text[at:syntax.NameEnd(text, at)], 10, 31); err == nil {
		c.next = max(c.next, uint32(number)+1)
	}
}
