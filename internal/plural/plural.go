// Package plural words the counts in messages.
package plural

import "fmt"

// Count returns a number with its noun: "1 result", "2 results".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
