package mlirbc

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opReader holds what is needed while ops are read.
type opReader struct {
	editor *store.Editor
	// place is that of the op being read, for messages.
	place store.Span
	// function is the name of the innermost function, or nil.
	function *store.Attr
	depth    int

	// values holds the ids of the values of the open regions, in the file's order. One that is still ahead is 0 or a placeholder.
	values []uint32
	// firstVisible is where the innermost isolated region starts in values.
	firstVisible int
	// unclaimed is how many more values and blocks there can be, since each takes at least a byte.
	unclaimed uint64

	state store.OpState
	// casts holds the unrealized conversions of an artifact.
	casts []store.Op
}

// An openRegion is a region that is being read.
type openRegion struct {
	owner  store.Op
	blocks []store.Block
	// nextValue is the place in opReader.values of the next value to be defined.
	nextValue int
}

func (r *reader) readTop(c *cursor) {
	const usualOpSize = 10
	r.m.Binary.ExpectOps(c.left() / usualOpSize)
	r.unclaimed = uint64(c.left())
	block := r.editor.NewBlock(nil)
	r.block(decoder{r, c}, &openRegion{}, block)
	c.expectEnd("the ops")
	r.place = store.Span{}
	r.dropCasts()

	if only := block.First(); only.Is(moduleName) && only == block.Last() {
		r.editor.Detach(only)
		r.m.Top = only
		return
	}
	region := r.editor.NewRegion()
	region.SetSpan(block.Body())
	r.editor.AppendBlock(region, block)
	r.m.Top = r.editor.Create(&store.OpState{Name: r.ctx.OpName(moduleName), Regions: []store.Region{region}})
}

// claim reads how many values or blocks a region has.
func (r *reader) claim(c *cursor) int {
	n := c.uint()
	if n > r.unclaimed {
		c.damagedf("%d values or blocks cannot fit in the file", n)
	}
	r.unclaimed -= n
	return int(n)
}

func (r *reader) region(d decoder, region store.Region) {
	open := openRegion{owner: region.Parent(), blocks: make([]store.Block, r.claim(d.cursor)), nextValue: len(r.values)}
	if len(open.blocks) == 0 {
		return
	}
	outer := len(r.values)
	r.values = append(r.values, make([]uint32, r.claim(d.cursor))...)
	for i := range open.blocks {
		open.blocks[i] = r.editor.NewBlock(nil)
		r.editor.AppendBlock(region, open.blocks[i])
	}
	for _, block := range open.blocks {
		r.block(d, &open, block)
	}
	if open.nextValue < len(r.values) {
		d.damagedf("a region defines fewer values than it says")
	}
	r.values = r.values[:outer]
}

func (r *reader) block(d decoder, open *openRegion, block store.Block) {
	numOps, hasArgs := d.flagged()
	if hasArgs {
		r.arguments(d, block)
		r.define(d, open, block.Args())
		if r.version >= withUseLists && d.byte() != 0 {
			skipUseLists(d.cursor, block.NumArgs())
		}
	}
	start := r.m.Binary.End()
	for range d.checkCount(numOps) {
		r.op(d, open, block)
	}
	block.SetText(store.Span{}, store.Span{Start: start, End: r.m.Binary.End()})
}

func (r *reader) arguments(d decoder, block store.Block) {
	var locs []*store.Attr
	r.editor.SetArgs(block, listOf(d.cursor, func() *store.Type {
		i, hasLoc := d.uint(), true
		if r.version >= withOptionalArgLocs {
			hasLoc = i&1 == 1
			i >>= 1
		}
		var loc *store.Attr
		if hasLoc {
			loc = d.location()
		}
		locs = append(locs, loc)
		return r.typeAt(d.cursor, i)
	}))
	for i, loc := range locs {
		if loc != nil {
			r.editor.SetArgLoc(block, i, loc)
		}
	}
}

// skipUseLists passes over the order of the uses of some of so many values, which has no bearing on what the IR means.
func skipUseLists(c *cursor, numValues int) {
	lists := 1
	if numValues > 1 {
		lists = c.count()
	}
	for range lists {
		if numValues > 1 {
			c.uint()
		}
		length, _ := c.flagged()
		for range c.checkCount(length) {
			c.uint()
		}
	}
}

func (r *reader) define(d decoder, open *openRegion, values store.Range) {
	if values.Len() > len(r.values)-open.nextValue {
		d.damagedf("a region defines more values than it says")
	}
	for _, v := range values.All() {
		if placeholder := r.values[open.nextValue]; placeholder != 0 {
			r.editor.ReplaceUses(r.m.Value(placeholder), v)
		}
		r.values[open.nextValue] = v.ID()
		open.nextValue++
	}
}

func (r *reader) operand(c *cursor) store.Value {
	visible := r.values[r.firstVisible:]
	id := &visible[c.checkIndex(c.uint(), len(visible), "value")]
	if *id == 0 {
		*id = r.editor.NewPlaceholder(r.ctx.None).ID()
	}
	return r.m.Value(*id)
}

func (r *reader) op(d decoder, open *openRegion, block store.Block) {
	row := &r.opNames[d.checkIndex(d.uint(), len(r.opNames), "op name")]
	mask := d.byte()
	if mask >= hasProperties<<1 {
		d.damagedf("an op has a part that is not known")
	}
	if r.m.OpLimit() >= store.MaxBinaryOps {
		failf("the bytecode has more than %d ops, which is the limit", store.MaxBinaryOps)
	}
	r.place = r.m.Binary.AddPlace(d.opLocation(), r.function)
	attrs := d.opAttrs(row, mask)

	s := &r.state
	*s = store.OpState{
		Name: row.name, Attrs: attrs.dict, Props: attrs.props, Span: r.place,
		Types: s.Types[:0], Operands: s.Operands[:0], Successors: s.Successors[:0], Regions: s.Regions[:0],
	}
	if row.versioned != nil && s.Name.Text == "stablehlo.return" && open.owner.Is("func.func") {
		s.Name = r.ctx.OpName("func.return")
	}
	r.readLists(d, open, mask)
	var isIsolated bool
	if mask&hasRegions != 0 {
		var count uint64
		count, isIsolated = d.flagged()
		for range d.checkCount(count) {
			r.spend(referenceSize)
			s.Regions = append(s.Regions, r.editor.NewRegion())
		}
	}
	op := r.editor.AppendDecoded(block, s)
	if attrs.written != nil {
		op.Set(store.WrittenGeneric)
		r.m.WrittenAttrs[r.place.Start] = *attrs.written
	}
	r.define(d, open, op.Results())
	if r.isArtifact() && op.Is(castName) {
		r.casts = append(r.casts, op)
	}
	if op.NumRegions() > 0 {
		r.regions(d, op, isIsolated)
	}
}

// readLists reads an op's result types, operands and successors into the state.
func (r *reader) readLists(d decoder, open *openRegion, mask byte) {
	s := &r.state
	if mask&hasResults != 0 {
		for range d.count() {
			s.Types = append(s.Types, d.typ())
		}
	}
	if mask&hasOperands != 0 {
		for range d.count() {
			s.Operands = append(s.Operands, r.operand(d.cursor))
		}
	}
	if mask&hasSuccessors != 0 {
		for range d.count() {
			i := d.checkIndex(d.uint(), len(open.blocks), "block")
			if i == 0 {
				d.damagedf("an op branches to the first block of its region")
			}
			s.Successors = append(s.Successors, open.blocks[i])
		}
	}
	if mask&hasUseLists != 0 {
		skipUseLists(d.cursor, len(s.Types))
	}
}

func (r *reader) regions(d decoder, op store.Op, isIsolated bool) {
	r.depth++
	if r.depth > syntax.MaxNesting {
		failf("regions are nested more than %d deep, which is the limit", syntax.MaxNesting)
	}
	function, firstVisible := r.function, r.firstVisible
	if name := op.Attr("sym_name"); name.IsKind(store.StringAttr) && (op.HasTrait(ods.FunctionLike) || op.Def() == nil) {
		r.function = name
	}
	isNested := isIsolated && r.version >= withNestedSections
	if isNested {
		inside := d.nestedSection(irSection)
		d.cursor = &inside
	}
	if isIsolated {
		r.firstVisible = len(r.values)
	}
	for region := range op.Regions() {
		r.region(d, region)
	}
	if isNested {
		d.expectEnd("the regions of an op")
	}
	r.m.Binary.CloseSpan(op)
	r.function = function
	r.firstVisible = firstVisible
	r.depth--
}
