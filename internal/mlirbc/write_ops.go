package mlirbc

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opWriter holds what is needed while ops are written.
type opWriter struct {
	ops output
	// current is the op being written, for messages.
	current store.Op
	hooks   syntax.HookCache

	// valueNumbers and blockNumbers are indexed by ID.
	valueNumbers, blockNumbers []uint32
	// numValues counts the values of the open regions, and firstVisible those before the innermost isolated one.
	numValues, firstVisible uint32

	known    map[opKey]writtenAttrs
	operands []uint32

	// position is the latest one. Its attribute is not interned, and is encoded before the next op.
	position struct {
		store.Location
		attr  store.Attr
		index uint64
	}
}

func (w *writer) writeTop() {
	w.known = map[opKey]writtenAttrs{}
	w.valueNumbers = make([]uint32, w.m.ValueLimit())
	w.blockNumbers = make([]uint32, w.m.BlockLimit())
	const usualOpSize = 12
	w.ops.buf = make([]byte, 0, usualOpSize*w.m.OpLimit())
	w.ops.flagged(1, false)
	w.op(w.top(), 0)
}

// top leaves out the module that reading put around a binary file's only op.
func (w *writer) top() store.Op {
	top := w.m.Top
	if w.m.Binary == nil || !top.Has(store.Implicit) || top.Attrs() != w.ctx.EmptyDict {
		return top
	}
	body := top.Region(0).Entry()
	if only := body.First(); only.Exists() && only == body.Last() && only.NumResults() == 0 {
		return only
	}
	return top
}

func (w *writer) region(region store.Region) {
	w.ops.count(region.NumBlocks())
	if region.IsEmpty() {
		return
	}
	outer := w.numValues
	w.number(region)
	w.ops.uint(uint64(w.numValues - outer))
	next := outer
	for block := range region.Blocks() {
		numOps := 0
		for op := range block.Ops() {
			numOps += 1 + w.countCasts(op)
		}
		w.ops.flagged(uint64(numOps), block.NumArgs() > 0)
		w.arguments(block)
		next += uint32(block.NumArgs())
		for op := range block.Ops() {
			w.op(op, next)
			next += uint32(w.countCasts(op) + op.NumResults())
		}
	}
	w.numValues = outer
}

// number numbers the blocks and values of a region, without those of the regions in it.
func (w *writer) number(region store.Region) {
	values := func(values store.Range) {
		for _, v := range values.All() {
			w.valueNumbers[v.ID()] = w.numValues
			w.numValues++
		}
	}
	numBlocks := uint32(0)
	for block := range region.Blocks() {
		w.blockNumbers[block.ID()] = numBlocks
		numBlocks++
		values(block.Args())
		for op := range block.Ops() {
			w.numValues += uint32(w.countCasts(op))
			values(op.Results())
		}
	}
}

func (w *writer) arguments(block store.Block) {
	if block.NumArgs() == 0 {
		return
	}
	w.current = block.Parent()
	out, form := &w.ops, w.formOf(block.Parent())
	out.count(block.NumArgs())
	for _, arg := range block.Args().All() {
		t, loc := w.typeIndex(arg.Type(), form), render.LocationOfArg(arg)
		hasLoc := loc.Kind != store.UnknownLoc || w.version < withOptionalArgLocs
		w.flaggedFrom(withOptionalArgLocs, out, t, hasLoc)
		if hasLoc {
			out.uint(w.attrIndex(loc, plainForm))
		}
	}
	if w.version >= withUseLists {
		out.byte(0)
	}
	w.encodeEntries()
}

// op writes an op. firstValue is the number that the next value of its region has.
func (w *writer) op(op store.Op, firstValue uint32) {
	w.current = op
	out, form := &w.ops, w.formOf(op)
	attrs, loc := w.attrsOf(op, form), w.locationIndex(op)
	w.operands = w.operands[:0]
	for _, v := range op.Operands().All() {
		number := w.valueNumbers[v.ID()]
		if number < w.firstVisible {
			failf("'%s' uses a value from outside an op that is isolated from above", op.Name().Text)
		}
		if w.needsCast(v, form) {
			w.cast(v, form, loc)
			number = firstValue
			firstValue++
		}
		w.operands = append(w.operands, number-w.firstVisible)
	}

	out.uint(attrs.name)
	out.byte(attrs.mask | partsOf(op))
	out.uint(loc)
	if attrs.mask&hasAttrs != 0 {
		out.uint(attrs.dict)
	}
	if attrs.mask&hasProperties != 0 {
		out.uint(attrs.properties)
	}
	list := func(n int, item func(int) uint64) {
		if n > 0 {
			out.count(n)
		}
		for i := range n {
			out.uint(item(i))
		}
	}
	list(op.NumResults(), func(i int) uint64 { return w.typeIndex(op.Result(i).Type(), form) })
	list(len(w.operands), func(i int) uint64 { return uint64(w.operands[i]) })
	list(op.NumSuccessors(), func(i int) uint64 { return uint64(w.blockNumbers[op.Successor(i).ID()]) })
	w.encodeEntries()
	if op.NumRegions() > 0 {
		w.regions(op)
	}
}

// locationIndex gives each position a new entry, unless the op before had the same.
func (w *writer) locationIndex(op store.Op) uint64 {
	position, isPosition := op.Position()
	if !isPosition {
		return w.attrIndex(render.LocationOf(op), plainForm)
	}
	if p := &w.position; position != p.Location {
		p.Location = position
		p.attr.Kind = store.FileLoc
		p.attr.Text = position.Attr.Text
		p.attr.Ints = append(p.attr.Ints[:0], int64(position.Line), int64(position.Column))
		p.index = w.attrs.add(&p.attr, plainForm)
	}
	return w.position.index
}

func partsOf(op store.Op) byte {
	return byte(hasResults*bit(op.NumResults() > 0) | hasOperands*bit(op.NumOperands() > 0) |
		hasSuccessors*bit(op.NumSuccessors() > 0) | hasRegions*bit(op.NumRegions() > 0))
}

func (w *writer) regions(op store.Op) {
	isIsolated, outer := op.HasTrait(ods.IsolatedFromAbove), w.firstVisible
	w.ops.flagged(uint64(op.NumRegions()), isIsolated)
	if isIsolated {
		w.firstVisible = w.numValues
	}
	write := func() {
		for region := range op.Regions() {
			w.region(region)
		}
	}
	if isIsolated && w.version >= withNestedSections {
		w.ops.nestedSection(irSection, write)
	} else {
		write()
	}
	w.firstVisible = outer
}
