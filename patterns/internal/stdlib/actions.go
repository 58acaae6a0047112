package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (l library) addActions() {
	l.action("setAttr", func(c *native.Call) bool { return setAttr(c, c.Attr(2)) }, nothing, anOp, anAttr, anAttr)
	l.action("removeAttr", func(c *native.Call) bool { return setAttr(c, nil) }, nothing, anOp, anAttr)
	l.action("setOperand", setOperand, nothing, anOp, anAttr, aValue)
	l.action("clone", clone, anOp, anOp)
	l.action("rename", rename, anOp, anOp, anAttr)
	l.action("replaceUses", replaceUses, nothing, aValueRange, aValueRange)

	l.action("moveBefore", moveBeside(store.Before), nothing, anOpRange, anOp)
	l.action("moveAfter", moveBeside(store.After), nothing, anOpRange, anOp)
	l.action("moveOpsIntoRegion", func(c *native.Call) bool {
		return moveDefiners(c, c.Context().Int(c.Context().I64, 0), c.Values(1))
	}, nothing, anOp, aValueRange).TakesPlaceholders = true
	l.action("moveOpsIntoRegion", func(c *native.Call) bool { return moveDefiners(c, c.Attr(1), c.Values(2)) },
		nothing, anOp, anAttr, aValueRange).TakesPlaceholders = true
	l.action("moveOpsIntoRegion", func(c *native.Call) bool { return moveInto(c, c.Region(0), c.Ops(1)) }, nothing, aRegion, anOpRange)

	l.action("cloneRegion", cloneRegion, aRegion, aRegion)
	l.action("inlineRegion", inlineRegion, aValueRange, aRegion, aValueRange)
	l.action(pattern.TakeBlocks, takeBlocks, nothing, aRegion, aRegion)
	l.action(pattern.EnterBlock, enterBlock, aBlock, aRegion, aTypeRange)
	l.action(pattern.LeaveBlock, func(c *native.Call) bool { return c.Builder().Leave() || c.Failf("no block has been entered") }, nothing)
}

func setAttr(c *native.Call, value *store.Attr) bool {
	name, ok := nameOf(c, 1)
	if ok = ok && isReadable(c, c.Op(0)); ok {
		c.Builder().Editor().SetAttr(c.Op(0), name, value)
	}
	return ok
}

func setOperand(c *native.Call) bool {
	op := c.Op(0)
	i, ok := indexOf(c, c.Attr(1), op.NumOperands(), "operand")
	if ok = ok && isReadable(c, op); ok {
		c.Builder().Editor().SetUse(op.Use(i), c.Value(2))
	}
	return ok
}

func clone(c *native.Call) bool {
	twin, err := c.Builder().Clone(c.Op(0))
	return c.Check(err) && c.ReturnOp(twin)
}

func hasPlace(c *native.Call, op store.Op) bool {
	return op.Block().Exists() || c.Failf("'%s' is the outermost op", op.Name().Text)
}

func rename(c *native.Call) bool {
	old, b := c.Op(0), c.Builder()
	name, ok := nameOf(c, 1)
	if !ok || !isReadable(c, old) || !hasPlace(c, old) {
		return false
	}
	state := store.OpState{
		Name: c.Context().OpName(name), Operands: old.Operands().AppendTo(nil), Types: old.Results().Types(), Loc: old.Loc(), Span: old.Span(),
	}
	state.Attrs, state.Props = attrsUnder(old, state.Name.Def)
	for range old.NumRegions() {
		state.Regions = append(state.Regions, b.Editor().NewRegion())
	}
	for i := range old.NumSuccessors() {
		state.Successors = append(state.Successors, old.Successor(i))
	}
	b.Enter(store.Before(old))
	renamed, err := b.Create(&state, false)
	if b.Leave(); !c.Check(err) {
		return false
	}
	for i := range old.NumRegions() {
		b.Editor().TakeBlocks(renamed.Region(i), old.Region(i))
	}
	b.Succeed(renamed, old)
	return c.Check(b.Replace(old, renamed.Results().AppendTo(nil))) && c.ReturnOp(renamed)
}

// attrsUnder sorts op's attributes as an op with another definition, or with none, keeps them: properties stay properties.
func attrsUnder(op store.Op, def *ods.Op) (attrs, props *store.Attr) {
	ctx := op.Context()
	if def != nil {
		return op.AllAttrs(), nil
	}
	if op.Def() == nil {
		return op.Attrs(), op.Props()
	}
	var inherent, others []store.NamedAttr
	for _, entry := range op.AllAttrs().Entries {
		if op.Def().IsInherent(entry.Name) || op.Props().Get(entry.Name) != nil {
			inherent = append(inherent, entry)
		} else {
			others = append(others, entry)
		}
	}
	if len(inherent) > 0 {
		props = ctx.Dict(inherent)
	}
	return ctx.Dict(others), props
}

func replaceUses(c *native.Call) bool {
	from, to := c.Values(0), c.Values(1)
	if len(from) != len(to) {
		return c.Failf("%s cannot be replaced with %d", phrase.Count(len(from), "value"), len(to))
	}
	definers := map[store.Op]bool{}
	for _, v := range to {
		definers[v.Definer()] = true
	}
	// All the uses are chosen first, so that the pairs may swap two values.
	type change struct {
		use   store.Use
		value store.Value
	}
	var changes []change
	for i, v := range from {
		for use := range v.Uses() {
			if v != to[i] && !definers[use.User()] && !isInsideAny(use.User(), definers) {
				changes = append(changes, change{use, to[i]})
			}
		}
	}
	for _, change := range changes {
		c.Builder().Editor().SetUse(change.use, change.value)
	}
	return true
}

func isInsideAny(op store.Op, ops map[store.Op]bool) bool {
	for op = op.Parent(); op.Exists() && !ops[op]; {
		op = op.Parent()
	}
	return op.Exists()
}
