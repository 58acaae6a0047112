package preserve

import (
	"sort"
	"sync"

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
