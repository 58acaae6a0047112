// Package grow makes room in long lists.
package grow

import "slices"

// Doubled returns the list with room for one more. Growing a long list by append alone leaves four times its size as garbage.
func Doubled[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

// Zeroed is make for a large table whose entries are read before they are written.
// Fresh memory that is first read faults twice, and the second time it stops the other cores.
func Zeroed[T any](n int) []T {
	table := make([]T, n)
	clear(table)
	return table
}
