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
