// Package mapped converts each element of a slice or a sequence.
package mapped

import "iter"

// Slice returns what to gives for each item.
func Slice[From, To any](items []From, to func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}

// Seq yields what to gives for each item.
func Seq[From, To any](items iter.Seq[From], to func(From) To) iter.Seq[To] {
	return func(yield func(To) bool) { items(func(item From) bool { return yield(to(item)) }) }
}
