package preserve

import (
	"sort"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// names gives each value its source name if it has one and may keep it, and else a number. The numbers rise in the order
// of the output, from above the highest that the source uses in and around the same isolated op.
type names struct {
	m        *store.Module
	reserved render.Reserved
	// numbers holds, by the ID of a group's first value, 0, givenUp, or its number plus firstNumber.
	numbers []uint32
	scopes  map[store.Op]*scope

	lastBlock store.Block
	lastScope *scope
}

const (
	givenUp = iota + 1
	firstNumber
)

// A scope is the top op or an isolated one.
type scope struct {
	// next is above every number so far among the scope's own values. Once started, it is above those of nested scopes too.
	next    uint32
	started bool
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

func (n *names) number(first store.Value) *uint32 {
	if n.numbers == nil {
		n.numbers = make([]uint32, n.m.ValueLimit())
	}
	return &n.numbers[first.ID()]
}

// giveUp takes the source name from a group, and reports whether it still had it.
func (n *names) giveUp(first store.Value) bool {
	had := !n.isGivenUp(first)
	*n.number(first) = givenUp
	return had
}

func (n *names) isGivenUp(first store.Value) bool {
	return n.numbers != nil && n.numbers[first.ID()] != 0
}

// keepsName reports whether a group is written under its source name.
func (n *names) keepsName(first store.Value) bool { return first.NameAt() != 0 && !n.isGivenUp(first) }

func (n *names) appendGroup(buf []byte, first store.Value) []byte {
	if n.keepsName(first) {
		return append(buf, render.SourceName(first)...)
	}
	number := n.number(first)
	if *number < firstNumber {
		s := n.scopeOf(first.Block())
		*number = s.next + firstNumber
		s.next++
	}
	return strconv.AppendUint(append(buf, '%'), uint64(*number-firstNumber), 10)
}

func (n *names) appendValue(buf []byte, v store.Value) []byte {
	index, grouped := render.Member(v)
	if !grouped {
		return n.appendGroup(buf, v)
	}
	buf = n.appendGroup(buf, v.Definer().Result(v.Index()-index))
	return strconv.AppendInt(append(buf, '#'), int64(index), 10)
}

func (n *names) scopeOf(b store.Block) *scope {
	if b == n.lastBlock && b.Exists() {
		return n.lastScope
	}
	op := n.m.Top // for a value of an erased op, which the verifier would have refused
	if b.Exists() && b.Parent().Exists() {
		op = render.Scope(b.Parent())
	}
	s := n.scope(op, true)
	n.lastBlock, n.lastScope = b, s
	return s
}

func (n *names) scope(op store.Op, start bool) *scope {
	s := n.scopes[op]
	if s != nil && (s.started || !start) {
		return s
	}
	if n.scopes == nil {
		n.scopes = map[store.Op]*scope{}
	}
	s = &scope{started: start}
	n.scopes[op] = s
	s.passValues(op, start)
	if start {
		for name := range n.reserved[op] {
			s.pass(name, 1)
		}
		for outer := render.Scope(op.Parent()); outer.Exists(); outer = render.Scope(outer.Parent()) {
			s.next = max(s.next, n.scope(outer, false).next)
		}
	}
	return s
}

// passValues raises next above the source names in the op's regions. Only if deep does it enter isolated ops.
func (s *scope) passValues(op store.Op, deep bool) {
	text := op.Module().Text.Source.Text()
	for region := range op.Regions() {
		for b := range region.Blocks() {
			for i := range b.NumArgs() {
				s.pass(text, int(b.Arg(i).NameAt()))
			}
			for op := b.First(); op.Exists(); op = op.Next() {
				for i := range op.NumResults() {
					s.pass(text, int(op.Result(i).NameAt()))
				}
				if op.NumRegions() > 0 && (deep || !op.HasTrait(ods.IsolatedFromAbove)) {
					s.passValues(op, deep)
				}
			}
		}
	}
}

// pass raises next above the name at an offset, if that is a number which counting could reach.
func (s *scope) pass(text string, at int) {
	if at == 0 || !syntax.IsDigit(text[at]) {
		return
	}
	if number, err := strconv.ParseUint(text[at:syntax.NameEnd(text, at)], 10, 31); err == nil {
		s.next = max(s.next, uint32(number)+1)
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
