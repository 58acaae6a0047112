package preserve

import (
	"sort"
	"strconv"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// names gives each value its source name if it has one and may keep it, and else a number. The numbers in an isolated op
// rise in text order, from above the highest in and around it. Once the plan is made, goroutines may share the names.
type names struct {
	m        *store.Module
	reserved render.Reserved
	givenUp  map[store.Value]bool // by the first value of a group

	// numbers holds, by the ID of a group's first value, one more than its number. A scope is filled in on first use.
	numbers []uint32
	lock    sync.Mutex
	scopes  map[store.Op]*scope
}

// A scope is the top op or an isolated one.
type scope struct {
	numbering sync.Once
	// end is above every number among the scope's own values and those around it.
	end uint32
}

func firstOfGroup(v store.Value) store.Value {
	if index, _ := render.Member(v); index > 0 {
		return v.Definer().Result(v.Index() - index)
	}
	return v
}

// groupOf returns the values that share a source name with v, which has one.
func groupOf(v store.Value) store.Range {
	op := v.Definer()
	if !op.Exists() {
		return v.Block().Args().Slice(v.Index(), v.Index()+1)
	}
	end := sort.Search(op.NumResults(), func(i int) bool { return op.Result(i).NameAt() > v.NameAt() })
	return op.Results().Slice(firstOfGroup(v).Index(), end)
}

// giveUp takes the source name from a group, and reports whether it still had it.
func (n *names) giveUp(first store.Value) bool {
	had := !n.givenUp[first]
	n.givenUp[first] = true
	return had
}

func (n *names) isGivenUp(first store.Value) bool { return len(n.givenUp) > 0 && n.givenUp[first] }

// keepsName reports whether a group is written under its source name.
func (n *names) keepsName(first store.Value) bool { return first.NameAt() != 0 && !n.isGivenUp(first) }

func (p *printer) appendGroup(buf []byte, first store.Value) []byte {
	if p.names.keepsName(first) {
		return p.appendSourceName(buf, first)
	}
	return p.appendNumber(buf, first)
}

func (p *printer) appendSourceName(buf []byte, v store.Value) []byte {
	name := p.text[v.NameAt()-1:]
	return render.AppendStart(buf, name, syntax.NameEnd(name, 1))
}

func (p *printer) appendNumber(buf []byte, first store.Value) []byte {
	b := first.Block()
	if !b.Exists() {
		return append(buf, render.UnknownValue...)
	}
	if b.ID() != p.numbered {
		p.numbered = b.ID()
		p.names.number(render.Scope(b.Parent()), &p.wanting)
	}
	if number := p.names.numbers[first.ID()]; number != 0 {
		return render.AppendNumbered(buf, number-1)
	}
	return append(buf, render.UnknownValue...)
}

// AppendValue appends the name under which a value is used.
func (p *printer) AppendValue(buf []byte, v store.Value) []byte {
	switch {
	case v.HasSiblings():
		return p.appendMember(buf, v)
	case p.names.keepsName(v):
		return p.appendSourceName(buf, v)
	}
	return p.appendNumber(buf, v)
}

func (p *printer) appendMember(buf []byte, v store.Value) []byte {
	return render.AppendMember(p.appendGroup(buf, firstOfGroup(v)), v)
}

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
			if at := v.NameAt(); at != 0 && len(c.givenUp) == 0 && !syntax.IsDigit(c.text[at]) {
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
	if at == 0 || !syntax.IsDigit(text[at]) {
		return
	}
	if number, err := strconv.ParseUint(text[at:syntax.NameEnd(text, at)], 10, 31); err == nil {
		c.next = max(c.next, uint32(number)+1)
	}
}

// relabel adds a label for each block of a region that has none, or that was taken there and has one that is in use.
func relabel(labels map[store.Block]string, region store.Region) {
	owners := map[string]store.Block{}
	for b := range region.Blocks() {
		if label := render.SourceLabel(b); !owners[label].Exists() || owners[label].IsTaken() && !b.IsTaken() {
			owners[label] = b
		}
	}
	next := 0
	for b := range region.Blocks() {
		if label := render.SourceLabel(b); label == "" || owners[label] != b {
			for label = ""; label == "" || owners[label].Exists(); next++ {
				label = "^bb" + strconv.Itoa(next)
			}
			labels[b] = label
		}
	}
}
