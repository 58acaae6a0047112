package store

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// This file holds what is particular to the ops that are kept as they were written.

// Misfits takes the ops of a module's source that break a rule of their definitions.
type Misfits interface {
	// Keep takes an op's definition from it, so that it is kept as it was written.
	Keep(op Op, reason string)
	// Done is called after the last Keep.
	Done()
}

// OwnText yields, in order, the pieces of the op's text that lie around its regions.
func (o Op) OwnText() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		rest := o.Span()
		for _, region := range o.RegionsInText() {
			if !yield(Span{rest.Start, region.Span().Start}) {
				return
			}
			rest.Start = region.Span().End
		}
		yield(rest)
	}
}

// RegionsInText returns the regions that the op's span spells out, in the order of the text.
func (o Op) RegionsInText() (regions []Region) {
	for region := range o.Regions() {
		if span := region.Span(); !span.IsEmpty() && o.Span().Start <= span.Start && span.End <= o.Span().End {
			regions = append(regions, region)
		}
	}
	slices.SortFunc(regions, func(a, b Region) int { return int(a.Span().Start) - int(b.Span().Start) })
	return regions
}

// IsHeaderArg reports whether the value is an argument of a region of an opaque op that is named in that op's own text.
// Such a value can have no other name.
func (v Value) IsHeaderArg() bool {
	if !v.IsArgument() || !v.Block().Exists() {
		return false
	}
	owner := v.Block().Parent()
	return owner.Exists() && owner.Has(Opaque) && v.NameAt() != 0 && v.NameAt() < v.Block().Region().Span().Start
}

// MayBeIsolated reports whether the region is of an opaque op, and the source has no use of an outer value in it.
func (r Region) MayBeIsolated() bool { return r.d.mayBeIsolated }

// MayBeIsolated reports whether the op is isolated from above, or is opaque and has only regions that may be.
func (o Op) MayBeIsolated() bool {
	if !o.Has(Opaque) {
		return o.HasTrait(ods.IsolatedFromAbove)
	}
	return o.Has(allMayBeIsolated)
}

// FindIsolatedRegions settles what MayBeIsolated says.
func (m *Module) FindIsolatedRegions() {
	if slices.ContainsFunc(m.OpaqueOps, func(op Op) bool { return op.NumRegions() > 0 }) {
		outermostUse(m.Top, 0, &SideTable[int32]{})
	}
}

// outermostUse returns the least depth of a value that is used by op, which is at that depth, or in it.
// depths holds that of each block on the way to op, and of their siblings.
func outermostUse(op Op, depth int32, depths *SideTable[int32]) int32 {
	least := depth
	for _, v := range op.Operands().All() {
		least = min(least, *depths.At(v.Block().ID()))
	}
	all := op.Has(Opaque) && op.NumRegions() > 0
	for region := range op.Regions() {
		for block := range region.Blocks() {
			*depths.At(block.ID()) = depth + 1
		}
		inside := depth + 1
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				inside = min(inside, outermostUse(inner, depth+1, depths))
			}
		}
		region.d.mayBeIsolated = op.Has(Opaque) && inside > depth
		all = all && inside > depth
		least = min(least, inside)
	}
	op.Clear(allMayBeIsolated)
	if all {
		op.Set(allMayBeIsolated)
	}
	return least
}

// Unregister takes a parsed op's definition from it, and gives it other properties and attributes.
func (e *Editor) Unregister(op Op, props, attrs *Attr) {
	op.d.name = e.m.UnregisteredName(op.Name().Text).id
	extra := e.extraOf(op)
	extra.props, extra.attrs = props.ID(), attrs.ID()
}

// DropRegion erases the blocks of a parsed region, whose text then counts as its op's own.
func (e *Editor) DropRegion(r Region) {
	for block := range r.Blocks() {
		e.DropOps(block)
		block.unlink()
	}
	r.d.span = Span{}
}

// DropOps erases the ops of a parsed block.
func (e *Editor) DropOps(b Block) {
	for b.Last().Exists() {
		e.Erase(b.Last())
	}
}

// AppendArgs gives more arguments to a parsed block, and returns them.
func (e *Editor) AppendArgs(b Block, types []*Type) Range {
	if b.NumArgs() == 0 {
		e.SetArgs(b, types)
		return b.Args()
	}
	args := argumentsOf(b)
	added := Range{m: e.m, first: e.newValues(types, b.id|argumentBit), n: uint32(len(types))}
	for _, v := range added.All() {
		args = append(args, argument{value: v})
	}
	e.listArgs(b, args)
	b.d.argsChanged = false
	return added
}
