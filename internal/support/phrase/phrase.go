// Package phrase words the parts of messages: counts, lists and suggestions.
package phrase

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// Count returns a number with its noun: "1 result", "2 results".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// MostListed is how many items List names.
const MostListed = 10

// List names the first few items, and counts the rest: "a, b, and 2 more".
func List[T any](items []T, name func(T) string) string {
	names := mapped.Slice(items[:min(len(items), MostListed)], name)
	if len(items) > MostListed {
		names = append(names, fmt.Sprintf("and %d more", len(items)-MostListed))
	}
	return strings.Join(names, ", ")
}

// Shorten cuts text that has more than longest bytes, between two characters, and marks the cut.
func Shorten(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "..."
}
