package store

import "sync"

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
	return written, found && written.Meaning == o.Attrs()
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
