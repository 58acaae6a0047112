package preserve

import (
	"cmp"
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func compareStarts(a, b store.Span) int { return cmp.Compare(a.Start, b.Start) }

func holds(outer, inner store.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

// firstFrom returns the index of the first of the sorted spans that starts at offset or later.
func firstFrom(spans []store.Span, offset int) int {
	return sort.Search(len(spans), func(i int) bool { return int(spans[i].Start) >= offset })
}

// startingIn returns those of the sorted spans that start between two offsets.
func startingIn(spans []store.Span, from, to uint32) []store.Span {
	spans = spans[firstFrom(spans, int(from)):]
	return spans[:firstFrom(spans, int(to))]
}
