package plain

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// choices records what one attempt at a match takes wherever there are several ways on.
// The next attempt starts again from the beginning, and differs at the last choice that has an option left.
type choices struct {
	list []choice
	met  int // by the current attempt
}

type choice struct {
	taken, options int
	users          []store.Op // the options of a search
}

// choose returns the option that this attempt takes.
func (c *choices) choose(options int) int {
	if c.met == len(c.list) {
		c.list = append(c.list, choice{options: options})
	}
	c.met++
	return c.list[c.met-1].taken
}

// nextUser chooses among the users of v, which may be no value, that have the name, or any name if it is empty.
func (c *choices) nextUser(v store.Value, name string) (user store.Op, ok bool) {
	if c.met == len(c.list) {
		users := usersNamed(v, name)
		if users == nil {
			return user, false
		}
		c.list = append(c.list, choice{options: len(users), users: users})
	}
	users := c.list[c.met].users
	return users[c.choose(len(users))], true
}

func usersNamed(v store.Value, name string) (users []store.Op) {
	if !v.Exists() {
		return nil
	}
	for use := range v.Uses() {
		if name == "" || use.User().IsNamed(name) {
			users = append(users, use.User())
		}
	}
	return users
}

// advance prepares for the next attempt, and reports whether there is one.
func (c *choices) advance() bool {
	c.list, c.met = c.list[:c.met], 0
	for ; len(c.list) > 0; c.list = c.list[:len(c.list)-1] {
		if last := &c.list[len(c.list)-1]; last.taken+1 < last.options {
			last.taken++
			return true
		}
	}
	return false
}

// tryAll reports whether an attempt holds with some choices. The failures before one that holds are forgotten.
func (m *matcher) tryAll(at *pattern.Node, attempt func() bool) bool {
	outer, progress, closest := m.choices, m.progress, m.closest
	defer func() { m.choices = outer }()
	m.choices = choices{}
	for more := true; more && m.err == nil; more = m.choices.advance() {
		m.work++
		if m.work > compiled.MaxWork {
			m.err = diag.Errorf(at.Span, "in %s: %v", m.variant.Pattern, compiled.ErrTooMuchWork)
		}
		m.progress = progress
		if m.err == nil && attempt() && m.err == nil {
			m.progress, m.closest = progress, closest
			return true
		}
	}
	return false
}
