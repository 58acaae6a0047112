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
	decoder{r, c}.block(&openRegion{}, block)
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
func (d decoder) claim() int {
	n := d.uint()
	if n > d.unclaimed {
		d.damagedf("%d values or blocks cannot fit in the file", n)
	}
	d.unclaimed -= n
	return int(n)
}

func (d decoder) region(region store.Region) {
	open := openRegion{owner: region.Parent(), blocks: make([]store.Block, d.claim()), nextValue: len(d.values)}
	if len(open.blocks) == 0 {
		return
	}
	outer := len(d.values)
	d.values = append(d.values, make([]uint32, d.claim())...)
	for i := range open.blocks {
		open.blocks[i] = d.editor.NewBlock(nil)
		d.editor.AppendBlock(region, open.blocks[i])
	}
	for _, block := range open.blocks {
		d.block(&open, block)
	}
	if open.nextValue < len(d.values) {
		d.damagedf("a region defines fewer values than it says")
	}
	d.values = d.values[:outer]
}

func (d decoder) block(open *openRegion, block store.Block) {
	numOps, hasArgs := d.flagged()
	if hasArgs {
		d.arguments(block)
		d.define(open, block.Args())
		if d.version >= withUseLists && d.byte() != 0 {
			d.skipUseLists(block.NumArgs())
		}
	}
	start := d.m.Binary.End()
	for range d.checkCount(numOps) {
		d.op(open, block)
	}
	block.SetText(store.Span{}, store.Span{Start: start, End: d.m.Binary.End()})
}

func (d decoder) arguments(block store.Block) {
	var locs []*store.Attr
	d.editor.SetArgs(block, listOf(d.cursor, func() *store.Type {
		i, hasLoc := d.flaggedFrom(withOptionalArgLocs)
		var loc *store.Attr
		if hasLoc || d.version < withOptionalArgLocs {
			loc = d.location()
		}
		locs = append(locs, loc)
		return d.typeAt(i)
	}))
	for i, loc := range locs {
		if loc != nil {
			d.editor.SetArgLoc(block, i, loc)
		}
	}
}

// skipUseLists passes over the order of the uses of some of so many values, which has no bearing on what the IR means.
func (d decoder) skipUseLists(numValues int) {
	lists := 1
	if numValues > 1 {
		lists = d.count()
	}
	for range lists {
		if numValues > 1 {
			d.uint()
		}
		length, _ := d.flagged()
		for range d.checkCount(length) {
			d.uint()
		}
	}
}

func (d decoder) define(open *openRegion, values store.Range) {
	if values.Len() > len(d.values)-open.nextValue {
		d.damagedf("a region defines more values than it says")
	}
	for _, v := range values.All() {
		if placeholder := d.values[open.nextValue]; placeholder != 0 {
			d.editor.ReplaceUses(d.m.Value(placeholder), v)
		}
		d.values[open.nextValue] = v.ID()
		open.nextValue++
	}
}

func (d decoder) operand() store.Value {
	visible := d.values[d.firstVisible:]
	id := &visible[d.checkIndex(d.uint(), len(visible), "value")]
	if *id == 0 {
		*id = d.editor.NewPlaceholder(d.ctx.None).ID()
	}
	return d.m.Value(*id)
}

func (d decoder) op(open *openRegion, block store.Block) {
	row := &d.opNames[d.checkIndex(d.uint(), len(d.opNames), "op name")]
	mask := d.byte()
	if mask >= hasProperties<<1 {
		d.damagedf("an op has a part that is not known")
	}
	if d.m.OpLimit() >= store.MaxBinaryOps {
		failf("the bytecode has more than %d ops, which is the limit", store.MaxBinaryOps)
	}
	d.place = d.m.Binary.AddPlace(d.opLocation(), d.function)
	attrs := d.opAttrs(row, mask)

	s := &d.state
	*s = store.OpState{
		Name: row.name, Attrs: attrs.dict, Props: attrs.props, Span: d.place,
		Types: s.Types[:0], Operands: s.Operands[:0], Successors: s.Successors[:0], Regions: s.Regions[:0],
	}
	if row.versioned != nil && s.Name.Text == "stablehlo.return" && open.owner.Is("func.func") {
		s.Name = d.ctx.OpName("func.return")
	}
	d.readLists(open, mask)
	var isIsolated bool
	if mask&hasRegions != 0 {
		var count uint64
		count, isIsolated = d.flagged()
		for range d.checkCount(count) {
			d.spend(referenceSize)
			s.Regions = append(s.Regions, d.editor.NewRegion())
		}
	}
	op := d.editor.AppendDecoded(block, s)
	if attrs.written != nil {
		op.Set(store.WrittenGeneric)
		d.m.WrittenAttrs[d.place.Start] = *attrs.written
	}
	d.define(open, op.Results())
	if d.isArtifact() && op.Is(castName) {
		d.casts = append(d.casts, op)
	}
	if op.NumRegions() > 0 {
		d.regions(op, isIsolated)
	}
}

// readLists reads an op's result types, operands and successors into the state.
func (d decoder) readLists(open *openRegion, mask byte) {
	s := &d.state
	if mask&hasResults != 0 {
		for range d.count() {
			s.Types = append(s.Types, d.typ())
		}
	}
	if mask&hasOperands != 0 {
		for range d.count() {
			s.Operands = append(s.Operands, d.operand())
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
		d.skipUseLists(len(s.Types))
	}
}

func (d decoder) regions(op store.Op, isIsolated bool) {
	d.depth++
	if d.depth > syntax.MaxNesting {
		failf("regions are nested more than %d deep, which is the limit", syntax.MaxNesting)
	}
	function, firstVisible := d.function, d.firstVisible
	if name := op.Attr("sym_name"); name.IsKind(store.StringAttr) && (op.HasTrait(ods.FunctionLike) || op.Def() == nil) {
		d.function = name
	}
	isNested := isIsolated && d.version >= withNestedSections
	if isNested {
		inside := d.nestedSection(irSection)
		d.cursor = &inside
	}
	if isIsolated {
		d.firstVisible = len(d.values)
	}
	for region := range op.Regions() {
		d.region(region)
	}
	if isNested {
		d.expectEnd("the regions of an op")
	}
	d.m.Binary.CloseSpan(op)
	d.function = function
	d.firstVisible = firstVisible
	d.depth--
}
