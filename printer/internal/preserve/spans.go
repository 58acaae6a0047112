package preserve

import (
	"cmp"
	"iter"
	"slices"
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

// sortSpans returns the spans of the lists in order. All of them start between two offsets.
// It is a bucket sort, which takes linear time since few spans start in one bucket.
func sortSpans(from, to int, lists ...iter.Seq[store.Span]) []store.Span {
	const bucketSize = 512
	bucket := func(s store.Span) int { return (int(s.Start) - from) / bucketSize }
	next := make([]uint32, (to-from)/bucketSize+2) // by bucket, where its next span goes
	for _, list := range lists {
		for s := range list {
			next[bucket(s)+1]++
		}
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	sorted := make([]store.Span, next[len(next)-1])
	for _, list := range lists {
		for s := range list {
			sorted[next[bucket(s)]] = s
			next[bucket(s)]++
		}
	}
	start := uint32(0)
	for _, end := range next {
		slices.SortFunc(sorted[start:end], compareStarts)
		start = end
	}
	return sorted
}
