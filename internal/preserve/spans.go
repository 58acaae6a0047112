package preserve

import (
	"cmp"
	"iter"
	"sort"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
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

// opaqueBodies returns, in order, the <...> of the types and attributes of unknown syntax that run over several lines.
// Each of those is equal only to the same spelling, spaces and all.
func opaqueBodies(m *store.Module) []store.Span {
	dialects := map[string]bool{}
	for t := range m.Types {
		if t.Kind == store.OpaqueType && strings.Contains(t.Text, "\n") {
			dialects[t.Name] = true
		}
	}
	for a := range m.Attrs {
		if a.Kind == store.OpaqueAttr && strings.Contains(a.Text, "\n") {
			dialects[a.Name] = true
		}
	}
	if len(dialects) == 0 {
		return nil
	}
	var bodies []store.Span
	var scanner syntax.Scanner
	scanner.Start(m.Text)
	end := 0
	for at, name := range render.Mentions(m.Text.Text(), "#!") {
		start := m.Text.Start + at + len(name)
		dialect, _, _ := strings.Cut(name[1:], ".")
		if start >= end && dialects[dialect] && strings.HasPrefix(scanner.Text()[start:], "<") &&
			syntax.Catch(func() { end = scanner.BalancedEnd(start) }) == nil {
			bodies = append(bodies, store.Span{Start: uint32(start), End: uint32(end)})
		}
	}
	return bodies
}
