package preserve

import (
	"cmp"
	"iter"
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func compareStarts(a, b store.Span) int { return cmp.Compare(a.Start, b.Start) }

// firstFrom returns the index of the first of the sorted spans that starts at offset or later.
func firstFrom(spans []store.Span, offset int) int {
	return sort.Search(len(spans), func(i int) bool { return int(spans[i].Start) >= offset })
}

// sortSpans returns spans that start between two offsets, in order. It takes linear time, since few spans start in one bucket.
func sortSpans(from, to int, spans iter.Seq[store.Span]) []store.Span {
	const bucketSize = 512
	bucket := func(s store.Span) int { return int((s.Start - uint32(from)) / bucketSize) }
	ends := make([]uint32, (to-from)/bucketSize+1)
	for s := range spans {
		ends[bucket(s)]++
	}
	total := uint32(0)
	for i, count := range ends {
		ends[i], total = total, total+count
	}
	sorted := make([]store.Span, total)
	for s := range spans {
		sorted[ends[bucket(s)]] = s
		ends[bucket(s)]++
	}
	for i, s := range sorted {
		for ; i > 0 && sorted[i-1].Start > s.Start; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = s
	}
	return sorted
}
