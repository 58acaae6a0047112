package ods

import (
	"slices"
	"strings"
)

// An Enum names the values, or the bits, of an integer.
type Enum struct {
	Name    string // the unqualified C++ name
	Dialect string // or the C++ namespace, for an enum of no dialect
	Width   int
	Cases   []EnumCase
	Bits    bool
	// Separator stands between the cases of a bit set.
	Separator string
	// PrimaryGroups is set if a case that covers several bits is printed in place of those bits.
	PrimaryGroups bool
	// Quoted is set if a parameter or property with other than one bit set is printed as a string.
	Quoted bool
}

// An EnumCase is one named value.
type EnumCase struct {
	Symbol string // in C++
	Text   string // in IR
	Value  uint64
}

// FullName returns the name by which a Registry knows the enum: "arith.CmpIPredicate".
func (e *Enum) FullName() string { return e.Dialect + "." + e.Name }

// Value returns the number that text names. For a bit set, text may hold several cases and their separators.
func (e *Enum) Value(text string) (uint64, bool) {
	if value, ok := e.caseValue(text); ok || !e.Bits {
		return value, ok
	}
	var set uint64
	for part := range strings.SplitSeq(text, strings.TrimSpace(e.Separator)) {
		bits, ok := e.caseValue(strings.TrimSpace(part))
		if !ok {
			return 0, false
		}
		set |= bits
	}
	return set, true
}

func (e *Enum) caseValue(text string) (uint64, bool) {
	for _, c := range e.Cases {
		if c.Text == text {
			return c.Value, true
		}
	}
	return 0, false
}

// Text returns value as upstream spells it, and false if the enum has no such value.
// An empty bit set with no case of its own is "".
func (e *Enum) Text(value uint64) (string, bool) {
	if e.Bits && value != 0 {
		return e.bitsText(value)
	}
	for _, c := range e.Cases {
		if c.Value == value {
			return c.Text, true
		}
	}
	return "", e.Bits
}

func (e *Enum) bitsText(value uint64) (string, bool) {
	var names []string
	left := value
	if e.PrimaryGroups {
		for _, c := range slices.Backward(e.Cases) {
			if isGroup := c.Value&(c.Value-1) != 0; isGroup && left&c.Value == c.Value {
				names = append(names, c.Text)
				left &^= c.Value
			}
		}
	}
	ungrouped := left
	for _, c := range e.Cases {
		if c.Value != 0 && ungrouped&c.Value == c.Value {
			names = append(names, c.Text)
			left &^= c.Value
		}
	}
	return strings.Join(names, e.Separator), left == 0
}

// Texts returns the spelling of every case.
func (e *Enum) Texts() []string {
	texts := make([]string, len(e.Cases))
	for i, c := range e.Cases {
		texts[i] = c.Text
	}
	return texts
}
