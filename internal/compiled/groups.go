package compiled

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// ResultGroup returns group i of an op's results, as its definition or its segment sizes divide them.
// With neither, it is the results from i on.
func ResultGroup(op store.Op, i int) (group store.Range, exists bool) {
	if def := op.Def(); def != nil && i < len(def.Results) {
		return op.ResultGroup(i), true
	}
	sizes := op.Attr(pattern.List{OfResults: true}.SizesAttr())
	if !isSizes(sizes) {
		return op.Results().From(i), i <= op.NumResults()
	}
	if i >= sizes.Len() {
		return store.Range{}, false
	}
	start := 0
	for j := range i {
		start += int(sizes.IntAt(j))
	}
	return op.Results().Slice(start, start+int(sizes.IntAt(i))), true
}

func isSizes(a *store.Attr) bool { return a.IsKind(store.DenseArrayAttr) && a.Value.IsIntOrIndex() }

// A Mismatch says why an op's values cannot be shared out among the entries of a list.
type Mismatch uint8

// The mismatches.
const (
	Fits         Mismatch = iota
	NoSizes               // nothing says where one range ends and the next starts
	OtherGroups           // the op's groups are not as many as the entries
	NotResults            // the values at the place of an op's results are not results
	OtherNumbers          // the entries take more values than there are, or fewer
)

// A Cutter shares out the operands or results of an op among the entries of a list. It reuses its memory.
type Cutter struct {
	sizes []int
	parts []store.Range
}

// Cut returns the values of each entry. The caller tests that an entry which is no range has got one.
func (c *Cutter) Cut(op store.Op, list pattern.List) ([]store.Range, Mismatch) {
	values := op.Operands()
	if list.OfResults {
		values = op.Results()
	}
	c.sizes = slices.Grow(c.sizes[:0], len(list.Entries))[:len(list.Entries)]
	var mismatch Mismatch
	if _, open := list.Count(); list.ByGroup || open > 1 {
		mismatch = c.measureGroups(op, list, values.Len())
	} else {
		mismatch = c.measureFromEnds(list.Entries, values)
	}
	if mismatch != Fits {
		return nil, mismatch
	}
	c.parts = c.parts[:0]
	for _, size := range c.sizes {
		if size < 0 || size > values.Len() {
			return nil, OtherNumbers
		}
		c.parts = append(c.parts, values.Slice(0, size))
		values = values.From(size)
	}
	if values.Len() > 0 {
		return nil, OtherNumbers
	}
	return c.parts, Fits
}

func (c *Cutter) measureGroups(op store.Op, list pattern.List, total int) Mismatch {
	sizes, groups := op.Attr(list.SizesAttr()), list.Groups(op.Def())
	switch {
	case isSizes(sizes) && sizes.Len() == len(c.sizes):
		for i := range c.sizes {
			c.sizes[i] = int(sizes.IntAt(i))
		}
	case isSizes(sizes):
		return OtherGroups
	case groups == nil || !list.ByGroup && !list.HasEqualGroups(op.Def()):
		return NoSizes
	case len(groups) != len(c.sizes):
		return OtherGroups
	default:
		for i := range c.sizes {
			from, to := store.GroupBounds(groups, i, total, nil)
			c.sizes[i] = to - from
		}
	}
	return Fits
}

// measureFromEnds works inwards to the entry that takes what the others leave: the open range, or else the last range.
func (c *Cutter) measureFromEnds(entries []*pattern.Node, values store.Range) Mismatch {
	rest := len(entries)
	for i, entry := range entries {
		if entry.Kind.IsRange() && (rest == len(entries) || !entries[rest].IsOpenRange()) {
			rest = i
		}
	}
	for i, entry := range entries[:rest] {
		c.sizes[i] = sizeAt(entry, values, 0)
		if c.sizes[i] == 0 {
			return NotResults
		} else if c.sizes[i] > values.Len() {
			return OtherNumbers
		}
		values = values.From(c.sizes[i])
	}
	for i := len(entries) - 1; i > rest; i-- {
		c.sizes[i] = sizeAt(entries[i], values, values.Len()-1)
		if c.sizes[i] == 0 {
			return NotResults
		}
		values = values.Slice(0, values.Len()-c.sizes[i])
	}
	if rest < len(entries) {
		c.sizes[rest] = values.Len()
	}
	return Fits
}

// sizeAt returns how many values an entry takes if value i is among them, and 0 if that cannot be.
func sizeAt(entry *pattern.Node, values store.Range, i int) int {
	if !entry.Kind.IsRange() || values.Len() == 0 {
		return 1
	}
	definer := values.At(i).Definer()
	switch {
	case !definer.Exists():
		return 0
	case entry.Index == pattern.AllResults:
		return definer.NumResults()
	}
	group, _ := ResultGroup(definer, entry.Index)
	return group.Len()
}
