package verify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// A mutator replaces one op with a copy that differs in one part.
type mutator struct {
	*rand.Rand
	*store.Editor
	module  *ir.Module
	ops     []store.Op // whose types and attributes are borrowed
	old     store.Op
	mutant  store.Op
	state   store.OpState
	dropped string // the attribute that the mutant lacks, if that is the change
}

func pick[T any](m *mutator, items ...T) T { return items[m.IntN(len(items))] }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (m *mutator) someType() *store.Type {
	if op := pick(m, m.old, pick(m, m.ops...)); m.IntN(3) > 0 && op.NumOperands()+op.NumResults() > 0 {
		return pick(m, op.Operands().AppendTypes(op.Results().Types())...)
	}
	return store.TypeHandle(must(parser.Type(m.module, pick(m,
		"i1", "i32", "i64", "index", "f32", "none", "tensor<f32>", "tensor<*xf32>", "tensor<?x3xindex>", "memref<f32>", "memref<*xf32>",
		"memref<?x4xf32>", "vector<f32>", "vector<4xi1>", "vector<2x[4]xf32>", "complex<f32>", "() -> ()", "!test.thing")))).Type()
}

// attrLike returns an attribute that has a fair chance to pass for the model, which may be nil.
func (m *mutator) attrLike(model *store.Attr) *store.Attr {
	ctx := m.old.Context()
	switch {
	case model == nil || m.IntN(4) == 0:
	case model.Kind == store.IntegerAttr:
		return ctx.Int(model.Type, pick[int64](m, -1, 0, 1, 2, 7, 1<<40))
	case model.Kind == store.TypeAttr:
		return ctx.TypeAttr(m.someType())
	case model.Kind == store.ArrayAttr:
		return ctx.Array(alter(m, model.Elems, m.attrLike)...)
	case model.Kind == store.DenseArrayAttr && model.Value.IsIntOrIndex():
		return ctx.IntArray(model.Value, alter(m, model.IntValues(), func(int64) int64 { return pick[int64](m, -1, 0, 1, 9, store.Dynamic) })...)
	}
	for range 8 {
		if entries := pick(m, m.ops...).Attrs().Entries; len(entries) > 0 && model != nil {
			if other := pick(m, entries...).Value; other.Kind == model.Kind && other != model {
				return other
			}
		}
	}
	return store.AttrHandle(must(parser.Attr(m.module, pick(m,
		"unit", "true", "0", "3 : i32", "1 : index", "0.5 : f32", `""`, `"a b"`, "@f", "@a::@b", "[]", "[1]", "[{}]", "[[0]]", "{}", "i32", "() -> ()",
		"array<i32>", "array<i32: 1>", "array<i64>", "array<i64: 0>", "array<i1: true>", "dense<1> : tensor<2xi32>", "dense<1> : vector<1xi64>",
		"affine_map<() -> ()>", "affine_map<(d0)[s0] -> (d0, s0)>", "affine_set<(d0) : (d0 >= 0)>")))).Attr()
}

// alter drops, adds or replaces one item.
func alter[T any](m *mutator, items []T, like func(T) T) []T {
	items = slices.Clone(items)
	if len(items) == 0 {
		var none T
		return append(items, like(none))
	}
	switch i := m.IntN(len(items)); m.IntN(5) {
	case 0:
		return slices.Delete(items, i, i+1)
	case 1:
		return slices.Insert(items, i, items[i])
	case 2:
		return nil
	default:
		items[i] = like(items[i])
		return items
	}
}

func (m *mutator) alterTypes(types []*store.Type) []*store.Type {
	return alter(m, types, func(*store.Type) *store.Type { return m.someType() })
}

func (m *mutator) source(t *store.Type, at store.Point) store.Value {
	op := m.Create(&store.OpState{Name: m.old.Context().OpName("test.source"), Types: []*store.Type{t}, Span: m.old.Span()})
	m.Insert(op, at)
	return op.Result(0)
}

// redirect gives the users of each old value its heir, or else a new value of the type that they expect.
func (m *mutator) redirect(old, heirs store.Range, at store.Point) {
	for i, v := range old.All() {
		if i < heirs.Len() && heirs.At(i).Type() == v.Type() {
			m.ReplaceUses(v, heirs.At(i))
		} else if v.IsUsed() {
			m.ReplaceUses(v, m.source(v.Type(), at))
		}
	}
}

// mutate says what it changed.
func (m *mutator) mutate() string {
	old := m.old
	m.state = store.OpState{
		Name: old.Name(), Operands: old.Operands().AppendTo(nil), Types: old.Results().Types(), Attrs: old.Attrs(), Props: old.Props(), Span: old.Span(),
	}
	for i := range old.NumSuccessors() {
		m.state.Successors = append(m.state.Successors, old.Successor(i))
	}
	for region := range old.Regions() {
		twin := m.NewRegion()
		m.TakeBlocks(twin, region)
		m.state.Regions = append(m.state.Regions, twin)
	}
	changes := []func() string{m.changeAttr, m.changeAttr, m.changeOperands, m.changeResults}
	if old.NumRegions() > 0 {
		changes = append(changes, m.changeRegions, m.changeArguments)
	}
	if old.NumSuccessors() > 0 {
		changes = append(changes, m.changeSuccessors)
	}
	change := pick(m, changes...)()
	m.mutant = m.Create(&m.state)
	m.Insert(m.mutant, store.Before(old))
	m.redirect(old.Results(), m.mutant.Results(), store.Before(m.mutant))
	m.Erase(old)
	return change
}

func (m *mutator) changeAttr() string {
	names := []string{"test.extra"}
	for _, entry := range m.old.Attrs().Entries {
		names = append(names, entry.Name)
	}
	for _, def := range m.old.Def().Attrs {
		names = append(names, def.Name)
	}
	name := pick(m, names...)
	value := m.attrLike(m.old.Attr(name))
	if m.old.Attr(name) != nil && m.IntN(4) == 0 {
		value, m.dropped = nil, name
	}
	m.state.Attrs = m.state.Attrs.With(name, value)
	return fmt.Sprintf("%s = %s", name, value)
}

func (m *mutator) changeOperands() string {
	another := func(store.Value) store.Value { return m.source(m.someType(), store.Before(m.old)) }
	if !m.old.HasTrait(ods.AttrSizedOperandSegments) {
		m.state.Operands = alter(m, m.state.Operands, another)
		return "operands"
	}
	sizes := m.old.Attr(ods.OperandSegmentSizes).IntValues()
	chosen := m.IntN(len(sizes))
	m.state.Operands = nil
	for i := range sizes {
		group := m.old.OperandGroup(i).AppendTo(nil)
		if i == chosen {
			group = alter(m, group, another)
		}
		m.state.Operands, sizes[i] = append(m.state.Operands, group...), int64(len(group))
	}
	m.state.Attrs = m.state.Attrs.With(ods.OperandSegmentSizes, m.old.Context().IntArray(m.old.Context().I32, sizes...))
	return "operands " + m.old.Def().Operands[chosen].Name
}

func (m *mutator) changeResults() string {
	m.state.Types = m.alterTypes(m.state.Types)
	return fmt.Sprint("results ", m.state.Types)
}

func (m *mutator) changeSuccessors() string {
	m.state.Successors = alter(m, m.state.Successors, func(b store.Block) store.Block { return b.Region().Last() })
	return "successors"
}

func (m *mutator) changeRegions() string {
	regions := m.state.Regions
	switch i := m.IntN(len(regions)); m.IntN(6) {
	case 0:
		m.state.Regions = slices.Delete(regions, i, i+1)
		return "one region less"
	case 1:
		m.state.Regions = append(regions, m.CloneRegion(regions[i]))
		return "one more region"
	case 2:
		regions[i] = m.NewRegion()
		return "no blocks"
	case 3:
		m.TakeBlocks(regions[i], m.CloneRegion(regions[i]))
		return "twice the blocks"
	default:
		var args []*store.Type
		if !regions[i].IsEmpty() {
			args = regions[i].Entry().Args().Types()
		}
		block := m.NewBlock(args)
		regions[i] = m.NewRegion()
		m.AppendBlock(regions[i], block)
		if m.IntN(2) == 0 {
			return "an empty block"
		}
		m.Append(block, &store.OpState{Name: m.old.Context().OpName("test.end"), Span: m.old.Span()})
		return "an unknown terminator"
	}
}

func (m *mutator) changeArguments() string {
	i := m.IntN(len(m.state.Regions))
	region := m.state.Regions[i]
	entry := region.Entry()
	if !entry.Exists() {
		return m.changeRegions()
	}
	block := m.NewBlock(m.alterTypes(entry.Args().Types()))
	m.state.Regions[i] = m.NewRegion()
	m.AppendBlock(m.state.Regions[i], block)
	m.redirect(entry.Args(), block.Args(), store.End(block))
	for op := range entry.Ops() {
		m.Move(op, store.End(block))
	}
	m.EraseBlock(entry)
	m.TakeBlocks(m.state.Regions[i], region)
	return fmt.Sprint("block arguments ", block.Args().Types())
}
