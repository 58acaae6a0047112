package printer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A mutator makes one random edit. The edit need not leave valid IR.
type mutator struct {
	*rand.Rand
	*store.Editor
	m   *store.Module
	ops []store.Op
}

func mutate(m *store.Module, seed uint64) {
	u := mutator{rand.New(rand.NewPCG(seed, 0)), m.Edit(store.Op{}), m, slices.Collect(m.Top.Walk())[1:]}
	defer u.Close()
	if len(u.ops) > 0 {
		edits := []func(store.Op){
			u.erase, u.forward, u.replace, u.rebuild, u.move, u.move, u.hoist, u.clone, u.insert, u.redirect,
			u.annotate, u.wrap, u.stealBlocks, u.eraseBlock, u.retype,
			u.convert, u.convert, u.convert, u.setType, u.insertArg, u.eraseArg, u.retarget, u.addBlock, u.addFunction, u.removeAttr,
			u.rename, u.outline,
		}
		pick(u, edits)(pick(u, u.ops))
	}
}

// sweeps are edits that are made to every op of a module, since only a few ops of a few dialects may be upset by one.
var sweeps = []func(*store.Editor, store.Op){
	func(e *store.Editor, op store.Op) { e.SetAttr(op, "demo.mark", op.Context().Unit) },
	func(e *store.Editor, op store.Op) { follow(e, op) },
	func(e *store.Editor, op store.Op) { follow(e, op, op.Context().I32) },
	func(e *store.Editor, op store.Op) {
		if !op.IsUsed() && op.NumRegions() == 0 && !op.HasTrait(ods.IsTerminator) {
			e.Erase(op)
		}
	},
}

func follow(e *store.Editor, op store.Op, results ...*store.Type) {
	if !op.HasTrait(ods.IsTerminator) && op.NumSuccessors() == 0 && !op.Parent().Is("vector.mask") {
		e.Insert(e.Create(&store.OpState{Name: op.Context().OpName("demo.next"), Types: results}), store.After(op))
	}
}

func sweep(m *store.Module, edit func(*store.Editor, store.Op)) {
	e := m.Edit(store.Op{})
	defer e.Close()
	for _, op := range slices.Backward(slices.Collect(m.Top.Walk())[1:]) {
		if !op.Has(store.Opaque | store.Implicit) {
			edit(e, op)
		}
	}
}

func pick[T any](u mutator, choices []T) T { return choices[u.IntN(len(choices))] }

func holdsOpaque(op store.Op) bool {
	return slices.ContainsFunc(slices.Collect(op.Walk()), func(op store.Op) bool { return op.Has(store.Opaque) })
}

// valueFor returns a value of that type, or of any for nil, that is defined in a region around the op.
func (u mutator) valueFor(user store.Op, t *store.Type) store.Value {
	var values []store.Value
	for op := user; op.Parent().Exists(); op = op.Parent() {
		for b := range op.Block().Region().Blocks() {
			values = b.Args().AppendTo(values)
			for other := range b.Ops() {
				if other != user {
					values = other.Results().AppendTo(values)
				}
			}
		}
	}
	values = slices.DeleteFunc(values, func(v store.Value) bool { return t != nil && v.Type() != t || v.Type() == u.m.Unknown })
	if len(values) == 0 {
		return store.Value{}
	}
	return pick(u, values)
}

func (u mutator) near(op store.Op) store.Point {
	return pick(u, []store.Point{store.Before(op), store.After(op), store.End(op.Block())})
}

func (u mutator) erase(op store.Op) {
	if !op.IsUsed() {
		u.Erase(op)
	}
}

func (u mutator) forward(op store.Op) {
	for _, result := range op.Results().All() {
		if v := u.valueFor(op, result.Type()); v.Exists() {
			u.ReplaceUses(result, v)
		}
	}
	u.erase(op)
}

func (u mutator) stateOf(op store.Op) *store.OpState {
	state := &store.OpState{
		Name: op.Name(), Operands: op.Operands().AppendTo(nil), Types: op.Results().Types(),
		Attrs: op.Attrs(), Props: op.Props(), Span: op.Span(),
	}
	for i := range op.NumSuccessors() {
		state.Successors = append(state.Successors, op.Successor(i))
	}
	return state
}

func (u mutator) supersede(op store.Op, state *store.OpState) {
	if op.Has(store.Opaque) {
		return
	}
	replacement := u.Create(state)
	u.Insert(replacement, pick(u, []store.Point{store.Before(op), store.Before(op), store.After(op), store.Before(op.Block().First())}))
	for i := range min(replacement.NumRegions(), op.NumRegions()) {
		u.TakeBlocks(replacement.Region(i), op.Region(i))
	}
	u.TakePlace(replacement, op)
	for i, result := range op.Results().All() {
		u.ReplaceUses(result, replacement.Result(i))
	}
	u.Erase(op)
}

func (u mutator) replace(op store.Op) {
	state := u.stateOf(op)
	state.Name = u.m.OpName("demo.replacement")
	u.supersede(op, state)
}

func (u mutator) retype(op store.Op) {
	state := u.stateOf(op)
	state.Name, state.Types = u.m.OpName("demo.retyped"), slices.Repeat([]*store.Type{u.m.I16}, op.NumResults())
	u.supersede(op, state)
}

// rebuild replaces an op with one that takes its blocks.
func (u mutator) rebuild(op store.Op) {
	state := u.stateOf(op)
	if u.IntN(3) == 0 {
		state.Name = u.m.OpName("demo.rebuilt")
	}
	for range op.NumRegions() {
		state.Regions = append(state.Regions, u.NewRegion())
	}
	u.supersede(op, state)
}

func (u mutator) move(op store.Op) {
	if other := pick(u, u.ops); !op.Contains(other) {
		u.Move(op, u.near(other))
	}
}

func (u mutator) hoist(op store.Op) {
	if parent := op.Parent(); parent != u.m.Top {
		u.Move(op, store.Before(parent))
	}
}

func (u mutator) clone(op store.Op) {
	if !holdsOpaque(op) {
		u.Insert(u.Clone(op), pick(u, []store.Point{store.Before(op), u.near(pick(u, u.ops))}))
	}
}

func (u mutator) insert(op store.Op) {
	state := &store.OpState{Name: u.m.OpName("demo.new"), Types: slices.Repeat([]*store.Type{u.m.I32}, u.IntN(3)), Span: op.Span()}
	if v := u.valueFor(op, nil); v.Exists() {
		state.Operands = []store.Value{v}
	}
	u.Insert(u.Create(state), u.near(op))
}

func (u mutator) redirect(op store.Op) {
	if op.NumOperands() > 0 {
		use := op.Use(u.IntN(op.NumOperands()))
		if v := u.valueFor(op, use.Value().Type()); v.Exists() {
			u.SetUse(use, v)
		}
	}
}

func (u mutator) annotate(op store.Op) {
	value := u.m.Int(u.m.I8, u.Int64N(9))
	if u.IntN(2) == 0 {
		value = u.m.Attr(&store.Attr{Kind: store.DistinctAttr, Elems: []*store.Attr{value}})
	}
	u.SetAttr(op, "demo.mark", value)
}

// wrap moves an op into the region of a new one.
func (u mutator) wrap(op store.Op) {
	region, block := u.NewRegion(), u.NewBlock(slices.Repeat([]*store.Type{u.m.I32}, u.IntN(2)))
	u.AppendBlock(region, block)
	wrapper := u.Create(&store.OpState{
		Name: u.m.OpName("demo.wrapper"), Types: op.Results().Types(), Regions: []store.Region{region}, Span: op.Span(),
	})
	u.Insert(wrapper, store.Before(op))
	u.Move(op, store.End(block))
	for i, result := range op.Results().All() {
		u.ReplaceUses(result, wrapper.Result(i))
	}
	u.Append(block, &store.OpState{Name: u.m.OpName("demo.yield"), Operands: op.Results().AppendTo(nil), Span: op.Span()})
}

func (u mutator) stealBlocks(store.Op) {
	var regions []store.Region
	for _, op := range u.ops {
		regions = slices.AppendSeq(regions, op.Regions())
	}
	if len(regions) > 0 {
		if to, from := pick(u, regions), pick(u, regions); !from.Parent().Contains(to.Parent()) {
			u.TakeBlocks(to, from)
		}
	}
}

func (u mutator) eraseBlock(op store.Op) {
	if op.Parent() != u.m.Top {
		u.EraseBlock(op.Block())
	}
}

// convert turns one scalar type into another all over the module, as a type conversion does.
func (u mutator) convert(op store.Op) {
	if v := u.valueFor(op, nil); v.Exists() {
		to := map[*store.Type]*store.Type{u.m.I32: u.m.I64, u.m.I64: u.m.I32, u.m.F32: u.m.F64, u.m.F64: u.m.F32}
		if from := v.Type().ElemOrSelf(); to[from] != nil {
			convertTypes(u.Editor, from, to[from])
		}
	}
}

func convertTypes(e *store.Editor, from, to *store.Type) {
	m := e.Module()
	var convert func(*store.Type) *store.Type
	convert = func(t *store.Type) *store.Type {
		switch {
		case t == from:
			return to
		case t.Kind == store.FunctionType:
			return m.FunctionType(mapped.Slice(t.Inputs, convert), mapped.Slice(t.Results, convert))
		case t.Elem == from:
			return t.WithElem(to)
		}
		return t
	}
	setTypes := func(values store.Range) {
		for _, v := range values.All() {
			e.SetType(v, convert(v.Type()))
		}
	}
	for op := range m.Top.Walk() {
		setTypes(op.Results())
		for region := range op.Regions() {
			for b := range region.Blocks() {
				setTypes(b.Args())
			}
		}
		for _, entry := range op.AllAttrs().Entries {
			switch a := entry.Value; {
			case a.Kind == store.TypeAttr:
				e.SetAttr(op, entry.Name, m.TypeAttr(convert(a.Value)))
			case entry.Name == "value" && a.Kind == store.IntegerAttr && a.Type == from:
				e.SetAttr(op, entry.Name, m.Int(to, 1))
			case entry.Name == "value" && a.Kind == store.FloatAttr && a.Type == from:
				e.SetAttr(op, entry.Name, m.FloatBits(to, 0))
			}
		}
	}
}

func (u mutator) setType(op store.Op) {
	if v := u.valueFor(op, nil); v.Exists() {
		u.SetType(v, u.m.I16)
		u.updateSignature(v.Block())
	}
}

// updateSignature makes the type of a function follow the arguments of a block, if that is its entry.
func (u mutator) updateSignature(b store.Block) {
	if old := b.Parent().Attr("function_type"); b.IsEntry() && old.IsKind(store.TypeAttr) && old.Value.Kind == store.FunctionType {
		signature := u.m.FunctionType(b.Args().Types(), old.Value.Results)
		u.SetAttr(b.Parent(), "function_type", u.m.TypeAttr(signature))
	}
}

func (u mutator) insertArg(op store.Op) {
	if b := op.Block(); b.Parent() != u.m.Top {
		arg := u.InsertArg(b, u.IntN(b.NumArgs()+1), u.m.I32)
		u.Insert(u.Create(&store.OpState{Name: u.m.OpName("demo.use"), Operands: []store.Value{arg}}), store.Before(op))
		u.updateSignature(b)
	}
}

func (u mutator) eraseArg(op store.Op) {
	if b := op.Block(); b.NumArgs() > 0 {
		arg := b.Arg(u.IntN(b.NumArgs()))
		source := u.Create(&store.OpState{Name: u.m.OpName("demo.source"), Types: []*store.Type{arg.Type()}})
		u.Insert(source, store.Before(b.First()))
		u.ReplaceUses(arg, source.Result(0))
		u.EraseArg(b, arg.Index())
		u.updateSignature(b)
	}
}

func (u mutator) retarget(op store.Op) {
	if last := op.Block().Last(); last.NumSuccessors() > 0 {
		u.SetSuccessor(last, u.IntN(last.NumSuccessors()), pick(u, slices.Collect(op.Block().Region().Blocks())))
	}
}

func (u mutator) newBlock(r store.Region, terminator string) store.Block {
	b := u.NewBlock(slices.Repeat([]*store.Type{u.m.I32}, u.IntN(2)))
	u.AppendBlock(r, b)
	u.Append(b, &store.OpState{Name: u.m.OpName(terminator)})
	return b
}

func (u mutator) addBlock(op store.Op) {
	if op.Parent() != u.m.Top {
		u.newBlock(op.Block().Region(), "demo.end")
		u.retarget(op)
	}
}

func (u mutator) addFunction(op store.Op) {
	for !op.Is("builtin.module") {
		op = op.Parent()
	}
	if op.Region(0).IsEmpty() {
		return
	}
	body := u.NewRegion()
	u.newBlock(body, "func.return")
	u.appendFunction(op, body)
}

func (u mutator) appendFunction(op store.Op, body store.Region) {
	signature := u.m.FunctionType(body.Entry().Args().Types(), nil)
	attrs := u.m.EmptyDict.With("function_type", u.m.TypeAttr(signature)).With("sym_name", u.m.String(fmt.Sprint("added", u.IntN(99))))
	u.Append(op.Region(0).Entry(), &store.OpState{Name: u.m.OpName("func.func"), Attrs: attrs, Regions: []store.Region{body}})
}

// removeAttr leaves alone the attributes that a parser would put back.
func (u mutator) removeAttr(op store.Op) {
	if entries := op.AllAttrs().Entries; len(entries) > 0 {
		if name := pick(u, entries).Name; op.Def() == nil || constraint.Defaults(u.m.Context, op.Name()).Get(name) == nil {
			u.SetAttr(op, name, nil)
		}
	}
}

// rename changes the name of an op that has no definition in place, as that of a loaded dialect's op is changed.
func (u mutator) rename(op store.Op) {
	if op.Def() == nil && !op.Has(store.Opaque) {
		u.SetName(op, u.m.OpName("demo.renamed"))
	}
}

// outline copies an op into a new function, whose arguments stand for its operands.
func (u mutator) outline(op store.Op) {
	if holdsOpaque(op) || op.NumSuccessors() > 0 || u.m.Top.Region(0).IsEmpty() {
		return
	}
	body, block := u.NewRegion(), u.NewBlock(op.Operands().Types())
	u.AppendBlock(body, block)
	u.CloneInto(block, []store.Op{op}, op.Operands().AppendTo(nil))
	u.Append(block, &store.OpState{Name: u.m.OpName("func.return")})
	u.appendFunction(u.m.Top, body)
}

// isWhole reports whether every operand and successor is still in the module, in a region where it can be named.
func isWhole(m *store.Module) bool {
	for op := range m.Top.Walk() {
		for i := range op.NumSuccessors() {
			if op.Successor(i).Region() != op.Block().Region() {
				return false
			}
		}
		for _, v := range op.Operands().All() {
			if !v.Block().Exists() || !v.Block().Parent().Exists() || !v.Block().Parent().Contains(op) {
				return false
			}
		}
	}
	return true
}

// entersOpaque reports whether an opaque op has moved into a region of another, which the checked edits refuse.
func entersOpaque(m *store.Module) bool {
	for op := range m.Top.Walk() {
		for inner := op; op.Has(store.Opaque) && inner.Parent().Exists(); inner = inner.Parent() {
			region, at := inner.Block().Region().Span(), op.Span().Start
			if inner.Parent().Has(store.Opaque) && (at < region.Start || at >= region.End) {
				return true
			}
		}
	}
	return false
}
