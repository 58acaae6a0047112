package render

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// DistinctNumber returns the number under which a distinct attribute is written.
func (s *Spelling) DistinctNumber(a *store.Attr) int {
	if s.Numbering != nil {
		return s.Numbering(a)
	}
	number, ok := s.distinct[a]
	if !ok {
		if s.distinct == nil {
			s.distinct = map[*store.Attr]int{}
		}
		number = len(s.distinct)
		s.distinct[a] = number
	}
	return number
}

// distinctOwners returns, for each number, the first distinct attribute that has it.
func distinctOwners(ctx *store.Context) map[int64]*store.Attr {
	owners := map[int64]*store.Attr{}
	for _, a := range slices.Backward(ctx.DistinctAttrs()) {
		owners[a.Int] = a
	}
	return owners
}

// NumbersDistinctAnew reports whether SourceNumbering has numbers to give out, which depend on the order of writing.
func NumbersDistinctAnew(ctx *store.Context) bool {
	all := ctx.DistinctAttrs()
	return len(distinctOwners(ctx)) < len(all) || slices.ContainsFunc(all, func(a *store.Attr) bool { return a.Int < 0 })
}

// SourceNumbering returns a Numbering under which the source's distinct attributes keep their numbers.
// One that came later and has the same number gets a free one.
func SourceNumbering(ctx *store.Context) func(*store.Attr) int {
	var owners map[int64]*store.Attr
	numbers := map[*store.Attr]int{}
	return func(a *store.Attr) int {
		if owners == nil {
			owners = distinctOwners(ctx)
		}
		if a.Int >= 0 && owners[a.Int] == a {
			return int(a.Int)
		}
		if _, ok := numbers[a]; !ok {
			free := int64(len(numbers))
			for owners[free] != nil {
				free++
			}
			owners[free], numbers[a] = a, int(free)
		}
		return numbers[a]
	}
}
