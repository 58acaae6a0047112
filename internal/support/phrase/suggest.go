package phrase

import (
	"slices"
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

// SlipHint is like Hint for a name that may well be right elsewhere. It suggests only one that is a single keystroke away.
func SlipHint(name string, candidates []string) string {
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]byte(text)))) }
	return Hint(name, slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		distance := levenshtein.ComputeDistance(name, candidate)
		return distance > 2 || distance == 2 && sorted(name) != sorted(candidate) // which lets two letters change places
	}))
}
