package phrase

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the first of the candidates that are nearest to name, or "" if none is near enough to be a slip.
func Closest(name string, candidates []string) string {
	// Only the last part of a dotted name counts, or every op of a dialect would be near every other.
	limit := min(3, 1+(len(name)-strings.LastIndexByte(name, '.')-1)/4)
	best := ""
	for _, candidate := range candidates {
		if max(len(candidate)-len(name), len(name)-len(candidate)) > limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); distance <= limit {
			best = candidate
			limit = distance - 1
		}
	}
	return best
}

// Hint returns "; did you mean 'x'?" to end a message with, or "".
func Hint(name string, candidates []string) string {
	if closest := Closest(name, candidates); closest != "" {
		return "; did you mean '" + closest + "'?"
	}
	return ""
}
