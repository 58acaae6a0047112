package store

import (
	"slices"
	"strings"
)

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value *Attr
}

// Shadowed ends the name of a discardable attribute that is written with the name of one of its op's native properties.
// Upstream keeps the two apart, so such an attribute must not pass for the property. It is never printed.
const Shadowed = "\x00shadowed"

func compareNames(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }

// Dict returns a dictionary, and overwrites entries as it sorts them.
// Of two entries with one name the later wins, and one with a nil value is left out.
func (c *Context) Dict(entries []NamedAttr) *Attr {
	if len(entries) == 0 {
		return c.EmptyDict
	}
	if len(entries) > 1 {
		slices.SortStableFunc(entries, compareNames)
	}
	kept := entries[:0]
	for i, entry := range entries {
		if entry.Value != nil && (i+1 == len(entries) || entries[i+1].Name != entry.Name) {
			kept = append(kept, entry)
		}
	}
	return c.Attr(&Attr{Kind: DictAttr, Entries: kept})
}

// Get returns the entry of a dictionary, or nil. a may be nil.
func (a *Attr) Get(name string) *Attr {
	if a == nil {
		return nil
	}
	const scanLimit = 32 // most names differ in length, and so cost a scan next to nothing
	if len(a.Entries) <= scanLimit {
		return Find(a.Entries, name)
	}
	if i, ok := slices.BinarySearchFunc(a.Entries, NamedAttr{Name: name}, compareNames); ok {
		return a.Entries[i].Value
	}
	return nil
}

// With returns a dictionary with the entry set, or removed if value is nil.
func (a *Attr) With(name string, value *Attr) *Attr {
	return a.ctx.Dict(append(slices.Clone(a.Entries), NamedAttr{name, value}))
}

// Find returns the value of the last entry with that name, or nil.
func Find(entries []NamedAttr, name string) *Attr {
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].Name == name {
			return entries[i].Value
		}
	}
	return nil
}
