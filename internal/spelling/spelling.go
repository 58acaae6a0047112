// Package spelling suggests the name that a misspelt one was meant to be.
package spelling

import (
	"iter"
	"strings"
)

// longest keeps the quadratic comparison away from names that no one typed.
const longest = 100

// Nearest returns the candidate that is fewest edits from word, or "" if none is close. Ties go to the first in alphabetical order.
func Nearest(word string, candidates iter.Seq[string]) string {
	if len(word) > longest {
		return ""
	}
	// The dialect of an op's name does not make a typo in the rest more likely.
	best, fewest := "", min(len(word[strings.LastIndexByte(word, '.')+1:])+1, 9)/3
	for candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) > fewest {
			continue
		}
		edits := distance(strings.ToLower(word), strings.ToLower(candidate))
		if edits < fewest || edits == fewest && (best == "" || candidate < best) {
			best, fewest = candidate, edits
		}
	}
	return best
}

// Hint returns "; did you mean 'x'?" for the nearest candidate, or "".
func Hint(word string, candidates iter.Seq[string]) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range above {
		above[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j], above[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, above, row = above, row, older
	}
	return above[len(b)]
}
