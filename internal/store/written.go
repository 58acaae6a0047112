package store

import (
	"slices"
	"sync"
)

// This file holds how the source spells what the IR has only one form of.

// Written is where the source has the attributes of an op in generic syntax.
type Written struct {
	// Props is what stood in <...>, or nil, and Attrs what stood in {...}.
	Props, Attrs *Attr
	// Meaning is the dictionary that the op was given.
	Meaning *Attr
}

// Written returns the op's attributes as the source has them, if that is how they must be printed.
func (o Op) Written() (Written, bool) {
	if len(o.m.WrittenAttrs) == 0 || !o.Has(WrittenGeneric) || o.Has(Fresh) || o.Def() == nil {
		return Written{}, false
	}
	written, found := o.m.WrittenAttrs[o.Span().Start]
	if !found || written.Meaning == o.Attrs() {
		return written, found
	}
	return written.edited(o)
}

// edited returns where the attributes are after edits: each where it was, and a new one where generic syntax has it.
// It reports false if it cannot tell where a changed one was.
func (w Written) edited(op Op) (Written, bool) {
	before, now := w.Meaning, op.Attrs()
	for _, entry := range slices.Concat(before.Entries, now.Entries) {
		name, value := entry.Name, now.Get(entry.Name)
		switch {
		case before.Get(name) == value:
		case w.Props.Get(name) != nil || before.Get(name) == nil && w.Props != nil && op.Def().IsInherent(name):
			w.Props = w.Props.With(name, value)
		case w.Attrs.Get(name) != nil || before.Get(name) == nil:
			w.Attrs = w.Attrs.With(name, value)
		default:
			return Written{}, false
		}
	}
	w.Meaning = now
	return w, op.Props() == nil
}

// Spellings knows the texts that stand for one type or attribute of a dialect. Each is in the form "!dialect.body".
type Spellings struct {
	lock  sync.Mutex
	first map[string]string // by key
	// Others holds, for each text of the source that is printed as another by default, that other. Only reading changes it.
	Others map[string]string
	// Preferred holds one of those for each defined type or attribute, by its default text. It serves where no op's text
	// tells the spelling, as in a binary file.
	Preferred map[string]string
}

// First returns the first text that was given with the key.
func (s *Spellings) First(key, text string) string {
	s.lock.Lock()
	defer s.lock.Unlock()
	if first, known := s.first[key]; known {
		return first
	}
	if s.first == nil {
		s.first = map[string]string{}
	}
	s.first[key] = text
	return text
}
