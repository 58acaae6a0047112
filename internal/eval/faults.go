package eval

import (
	"slices"
)

// A Fault says what becomes of an element that an op gives no value.
type Fault uint8

// The faults.
const (
	// Poison spreads to what is computed from the element.
	Poison Fault = iota
	// Unspecified is for a result that each implementation chooses. It is poison, unless the machine is lenient.
	Unspecified
	// Trap is undefined behaviour, even if nothing uses the element.
	Trap
)

// fail gives a fault to stored element i of a new result.
func (c *Call) fail(result *Value, i int, fault Fault) {
	if fault == Unspecified && c.IsLenient {
		return
	}
	if fault == Trap {
		c.Require(c.trapped != nil)
		c.trapped[i] = true
		for j := 0; result.IsSplat() && j < len(c.trapped); j++ {
			c.trapped[j] = true
		}
	}
	if result.Poison == nil {
		result.Poison = make([]byte, result.Stored())
	}
	result.Poison[i] = 1
}

// Mark returns v with a fault wherever the condition holds.
func (c *Call) Mark(v, condition Value, fault Fault) Value {
	if !slices.Contains(condition.Data, 1) {
		return v
	}
	result := c.result(v.Elem, v, condition)
	for i := range result.Stored() {
		copy(result.Bytes(i), v.Bytes(i))
		if condition.Bytes(i)[0] != 0 {
			c.fail(&result, i, fault)
		}
	}
	return result
}

// ChoosesOtherwise is for an op that is free to choose between results on any one target. It reports whether to take the unusual one.
func (c *Call) ChoosesOtherwise() bool {
	c.HasChosen = c.HasChosen || c.IsLenient
	return c.IsContrary
}

// Either returns one of two results that an op is free to choose between. It is Unspecified where they differ.
func (c *Call) Either(usual, other Value) Value {
	differ := c.Differ(usual, other)
	if slices.Contains(differ.Data, 1) && c.ChoosesOtherwise() {
		return other
	}
	return c.Mark(usual, differ, Unspecified)
}

// AlsoPoison returns v with poison wherever another value has it.
func (c *Call) AlsoPoison(v, other Value) Value {
	return c.Mark(v, Value{Tensor: other.mask()}, Poison)
}

// overflow returns what to do about a float that is out of range. Only the types with an infinity agree on it.
func (c *Call) overflow(result *Value) func(i int) {
	if result.Parts().Format().HasInfinity() {
		return func(int) {}
	}
	return func(i int) { c.fail(result, i, Poison) }
}
