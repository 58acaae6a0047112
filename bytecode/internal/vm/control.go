package vm

import (
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// repeatsPerCheck is how many users, turns and retries pass between two looks at the context.
const repeatsPerCheck = 1 << 10

// A cursor keeps the place of one construct, which uses only its own fields.
type cursor struct {
	use       store.Use     // a search among users: the next to try
	turn      int           // a loop: the next turn
	gathered  []*store.Attr // a loop: the elements of its array so far
	retry     uint32        // a choice: where its next way to hold starts
	undecided int           // a condition: Machine.undecided at its start
}

// mayRepeat reports whether the instruction at pc may go round once more. If not, it sets the error.
func (m *Machine) mayRepeat(pc uint32) bool {
	m.work++
	if m.work > compiled.MaxWork {
		m.err = m.fault(pc, compiled.ErrTooMuchWork)
	}
	return m.isWanted()
}

// isWanted reports whether there is no error, and now and then looks for one in the context.
func (m *Machine) isWanted() bool {
	m.repeats++
	if m.repeats%repeatsPerCheck == 0 && m.err == nil {
		m.err = m.ctx.Err()
	}
	return m.err == nil
}

func (m *Machine) firstUse(r code.Reg) store.Use {
	if v := m.first(r); v.Exists() {
		return v.FirstUse()
	}
	return store.Use{}
}

func (m *Machine) nextUser(to uint32, c *cursor) bool {
	for use := c.use; use.Exists(); use = use.Next() {
		if user := use.User(); !user.Has(store.Opaque) {
			m.ops[to], c.use = user, use.Next()
			return true
		}
	}
	return false
}

// nextTurn loads the next element of each sequence, and reports whether there are any.
func (m *Machine) nextTurn(c *cursor, pairs []code.Reg) bool {
	if c.turn == m.sequenceSize(pairs[1]) {
		return false
	}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		m.loadElement(pairs[0], pairs[1], c.turn)
	}
	c.turn++
	return true
}

// loadElement loads element i of an array or a range.
func (m *Machine) loadElement(element, sequence code.Reg, i int) {
	switch to, from := code.Index(element), code.Index(sequence); code.KindOf(element) {
	case pattern.Attr:
		m.attrs[to] = m.attrs[from].Elems[i]
	case pattern.Type:
		m.types[to] = m.typeRanges[from][i]
	case pattern.Value:
		m.values[to] = m.valueRanges[from].at(i)
	default:
		m.ops[to] = m.opRanges[from][i]
	}
}

func (m *Machine) sequenceSize(r code.Reg) int {
	if code.KindOf(r) == pattern.Attr {
		return len(m.attrs[code.Index(r)].Elems)
	}
	return m.size(r)
}
