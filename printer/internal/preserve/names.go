package preserve

import (
	"sort"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// names gives each value its source name if it has one and may keep it, and else a number. The numbers in a scope, which is
// the top op or an isolated one, rise in text order from above the highest in and around it.
type names struct {
	m        *store.Module
	reserved render.Reserved
	renamed  map[store.Value]bool   // by the first value of a group
	labels   map[store.Block]string // of the blocks that are not written under their source labels

	// numbers holds, by the ID of a group's first value, one more than its number. A scope is filled in on first use.
	numbers []uint32
	// ends holds, for each scope that has been filled in, a number above all those in and around it.
	ends map[store.Op]uint32
}

func newNames(m *store.Module) names {
	return names{
		m: m, reserved: render.ReservedNames(m),
		renamed: map[store.Value]bool{}, labels: map[store.Block]string{}, ends: map[store.Op]uint32{},
	}
}

func firstOfGroup(v store.Value) store.Value {
	if index, _ := render.Member(v); index > 0 {
		return v.Definer().Result(v.Index() - index)
	}
	return v
}

func startsGroup(v store.Value) bool { return !v.HasSiblings() || firstOfGroup(v) == v }

// groupOf returns the values that share a source name with v, which has one.
func groupOf(v store.Value) store.Range {
	op := v.Definer()
	if !op.Exists() {
		return v.Block().Args().Slice(v.Index(), v.Index()+1)
	}
	end := sort.Search(op.NumResults(), func(i int) bool { return op.Result(i).NameAt() > v.NameAt() })
	return op.Results().Slice(firstOfGroup(v).Index(), end)
}

func (n *names) isRenamed(first store.Value) bool { return len(n.renamed) > 0 && n.renamed[first] }

// keepsName reports whether a group is written under its source name.
func (n *names) keepsName(first store.Value) bool { return first.NameAt() != 0 && !n.isRenamed(first) }

// AppendValue appends the name under which a value is used.
func (n *names) AppendValue(buf []byte, v store.Value) []byte {
	if v.HasSiblings() {
		return render.AppendMember(n.appendGroup(buf, firstOfGroup(v)), v)
	}
	return n.appendGroup(buf, v)
}

// appendGroup appends the name of the group that starts with a value.
func (n *names) appendGroup(buf []byte, first store.Value) []byte {
	switch {
	case n.keepsName(first):
		return append(buf, render.SourceName(first)...)
	case first.Block().Exists() && *n.numberOf(first) != 0:
		return render.AppendNumbered(buf, *n.numberOf(first)-1)
	}
	return append(buf, render.UnknownValue...)
}

func (n *names) makeRoom() {
	if n.numbers == nil {
		n.numbers = grow.Zeroed[uint32](n.m.ValueLimit())
	}
}

// numberOf returns the entry of numbers for a group, once its scope has been filled in.
func (n *names) numberOf(first store.Value) *uint32 {
	n.makeRoom()
	if n.numbers[first.ID()] == 0 {
		n.fillIn(render.Scope(first.Block().Parent()))
	}
	return &n.numbers[first.ID()]
}

// fillIn numbers the values of a scope, unless that has been done, and returns its entry of ends.
func (n *names) fillIn(scope store.Op) uint32 {
	if end, done := n.ends[scope]; done || !scope.Exists() {
		return end
	}
	c := counter{names: n, text: n.m.Text.Source.Text(), next: n.fillIn(render.Scope(scope.Parent()))}
	c.visit(scope, true)
	if len(c.unnamed)+len(c.hidden) > 0 {
		for _, inner := range c.isolated {
			c.visit(inner, false)
		}
		for name := range n.reserved[scope] {
			c.avoid(name, 1)
		}
	}
	for _, id := range append(c.unnamed, c.hidden...) {
		c.next++
		n.numbers[id] = c.next
	}
	n.ends[scope] = c.next
	return c.next
}

// A counter finds the values of a scope that need numbers, and the first number that is free.
type counter struct {
	*names
	text string
	next uint32
	// unnamed holds the IDs of the values that need numbers.
	unnamed []uint32
	// hidden holds those that the source implies and does not name. They are numbered last, since they are seldom written.
	hidden []uint32
	// isolated holds the scopes nested in this one.
	isolated []store.Op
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
			if v := op.Result(i); startsGroup(v) {
				c.value(v, op, own)
			}
		}
		switch {
		case op.NumRegions() == 0:
		case own && op.MayBeIsolated():
			c.isolated = append(c.isolated, op)
		default:
			c.visit(op, own)
		}
	}
}

func (c *counter) value(first store.Value, owner store.Op, own bool) {
	c.avoid(c.text, int(first.NameAt()))
	switch {
	case !own || c.keepsName(first):
	case first.NameAt() == 0 && !owner.Has(store.Fresh|store.Outdated):
		c.hidden = append(c.hidden, first.ID())
	default:
		c.unnamed = append(c.unnamed, first.ID())
	}
}

// avoid raises next above the name at an offset, if that is a number which counting could reach.
func (c *counter) avoid(text string, at int) {
	if at == 0 || !ascii.IsDigit(text[at]) {
		return
	}
	if number, err := strconv.ParseUint(text[at:syntax.NameEnd(text, at)], 10, 31); err == nil {
		c.next = max(c.next, uint32(number)+1)
	}
}
