package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// suspects holds the values whose source names may no longer mean them, and those names.
type suspects struct {
	values map[store.Value]suspicion // by the first value of a group
	// names is true for a name that an opaque op which has moved binds.
	names map[string]bool
}

// A suspicion tells which of two values gives up a name that both have: the one with more.
type suspicion uint8

const (
	// usedAhead is for a value with a new use that may come ahead of its definition.
	usedAhead suspicion = iota + 1
	// displaced is for a value that is no longer defined where the source has it.
	displaced
)

func (s *suspects) watch(v store.Value) { s.raise(firstOfGroup(v), usedAhead) }

func (s *suspects) displace(values store.Range) {
	for _, v := range values.All() {
		if v.NameAt() != 0 && firstOfGroup(v) == v {
			s.raise(v, displaced)
		}
	}
}

func (s *suspects) raise(v store.Value, level suspicion) {
	if s.values == nil {
		s.values = map[store.Value]suspicion{}
	}
	if s.values[v] < level {
		name := render.SourceName(v)
		s.values[v] = level
		s.note(name, s.names[name])
	}
}

func (s *suspects) bind(name string) { s.note(name, true) }

func (s *suspects) note(name string, boundByOpaque bool) {
	if s.names == nil {
		s.names = map[string]bool{}
	}
	s.names[name] = boundByOpaque
}

// A scoper follows the suspect names through the output as a parser will, and renames a value wherever one would be
// defined twice or be taken for another. A name is visible from its definition to the end of its region. If it is used
// while it is not visible, it stands for the next value to be defined with it, in whatever region.
type scoper struct {
	*plan
	visible map[string][]store.Value
	defined []store.Value // the visible values, in order
	awaited map[string]store.Value
	// exposed counts the suspects among the visible values.
	exposed int
}

func (p *plan) resolveClashes() {
	if len(p.suspect.names) > 0 {
		s := scoper{plan: p, visible: map[string][]store.Value{}, awaited: map[string]store.Value{}}
		s.regions(p.m.Top, p.names.reserved[p.m.Top], false)
	}
}

func (s *scoper) regions(op store.Op, reserved map[string]bool, moved bool) {
	if op.HasTrait(ods.IsolatedFromAbove) {
		if !moved && !op.Has(store.Edited) && s.exposed == 0 && len(s.awaited) == 0 {
			return
		}
		reserved = s.names.reserved[op]
	}
	for region := range op.Regions() {
		outer := len(s.defined)
		for b := range region.Blocks() {
			s.block(b, reserved, moved || op.Has(store.Moved) || b.IsTaken())
		}
		for _, v := range s.defined[outer:] {
			name := render.SourceName(v)
			s.visible[name] = s.visible[name][:len(s.visible[name])-1]
			s.exposed -= int(min(s.suspect.values[v], 1))
		}
		s.defined = s.defined[:outer]
	}
}

func (s *scoper) block(b store.Block, reserved map[string]bool, moved bool) {
	for _, arg := range b.Args().All() {
		s.define(arg, reserved)
	}
	for op := b.First(); op.Exists(); op = op.Next() {
		for i := range op.NumOperands() {
			s.use(op.Operand(i))
		}
		if op.NumRegions() > 0 {
			s.regions(op, reserved, moved)
		}
		for i := range op.NumResults() {
			if v := op.Result(i); i == 0 || v.NameAt() != op.Result(i-1).NameAt() {
				s.define(v, reserved)
			}
		}
	}
}

func (s *scoper) use(v store.Value) {
	name := render.SourceName(v)
	if _, suspect := s.suspect.names[name]; !suspect {
		return
	}
	v = firstOfGroup(v)
	if !s.claim(v, name) && !s.names.isGivenUp(v) {
		s.awaited[name] = v
	}
}

func (s *scoper) define(v store.Value, reserved map[string]bool) {
	name := render.SourceName(v)
	boundByOpaque, suspect := s.suspect.names[name]
	if !suspect {
		return
	}
	if reserved[name] && (boundByOpaque || s.suspect.values[v] == displaced) {
		s.rename(v)
	}
	s.claim(v, name)
	if s.awaited[name] == v {
		delete(s.awaited, name)
	}
	if !s.names.isGivenUp(v) {
		s.visible[name], s.defined = append(s.visible[name], v), append(s.defined, v)
		s.exposed += int(min(s.suspect.values[v], 1))
	}
}

// claim settles whether v or another value keeps the name, and reports whether v is visible.
func (s *scoper) claim(v store.Value, name string) (isVisible bool) {
	visible := s.visible[name]
	for i := len(visible) - 1; i >= 0 && !s.names.isGivenUp(v); i-- {
		if visible[i] == v {
			return true
		}
		s.separate(v, visible[i])
	}
	if awaited := s.awaited[name]; awaited.Exists() && awaited != v {
		s.separate(v, awaited)
	}
	return false
}

// separate renames one of two values with the same name. If neither is suspect, the source had them so and is right.
func (s *scoper) separate(v, earlier store.Value) {
	switch own, other := s.suspect.values[v], s.suspect.values[earlier]; {
	case s.names.isGivenUp(v) || s.names.isGivenUp(earlier):
	case other > own:
		s.rename(earlier)
	case own > 0:
		s.rename(v)
	}
}
