package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func (l library) addActions() {
	l.action("setAttr", func(c *native.Call) bool { return setAttr(c, c.Attr(2)) }, nothing, anOp, anAttr, anAttr)
	l.action("removeAttr", func(c *native.Call) bool { return setAttr(c, nil) }, nothing, anOp, anAttr)
	l.action("renameAttr", renameAttr, nothing, anOp, anAttr, anAttr)
	l.action("setOperand", setOperand, nothing, anOp, anAttr, aValue)
	l.action("setType", func(c *native.Call) bool { return c.Check(c.Builder().SetType(c.Value(0), c.Type(1))) }, nothing, aValue, aType)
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
	l.action(pattern.TakeBlocks, func(c *native.Call) bool { return c.Check(c.Builder().MoveBlocks(c.Region(1), c.Region(0))) }, nothing, aRegion, aRegion)
	l.action(pattern.EnterBlock, enterBlock, aBlock, aRegion, aTypeRange)
	l.action(pattern.LeaveBlock, func(c *native.Call) bool { return c.Builder().Leave() || c.Failf("no block has been entered") }, nothing)
}

func setAttr(c *native.Call, value *store.Attr) bool {
	name, ok := nameOf(c, 1)
	return ok && c.Check(c.Builder().SetAttr(c.Op(0), name, value))
}

func renameAttr(c *native.Call) bool {
	from, ok := nameOf(c, 1)
	if !ok {
		return false
	}
	to, ok := nameOf(c, 2)
	return ok && c.Check(c.Builder().RenameAttr(c.Op(0), from, to))
}

func setOperand(c *native.Call) bool {
	op := c.Op(0)
	i, ok := indexOf(c, c.Attr(1), op.NumOperands(), "operand")
	return isReadable(c, op) && ok && c.Check(c.Builder().SetOperand(op, i, c.Value(2)))
}

func clone(c *native.Call) bool {
	twin, err := c.Builder().Clone(c.Op(0))
	return c.Check(err) && c.ReturnOp(twin)
}

func rename(c *native.Call) bool {
	name, ok := nameOf(c, 1)
	if !ok {
		return false
	}
	renamed, err := c.Builder().Rename(c.Op(0), name)
	return c.Check(err) && c.ReturnOp(renamed)
}

func enterBlock(c *native.Call) bool {
	block, err := c.Builder().AddBlock(c.Region(0), c.Types(1))
	if !c.Check(err) {
		return false
	}
	c.Builder().Enter(store.End(block))
	return c.ReturnBlock(block)
}

func inlineRegion(c *native.Call) bool {
	results, err := c.Builder().Inline(c.Region(0), c.Values(1))
	return c.Check(err) && c.ReturnValues(results)
}

func cloneRegion(c *native.Call) bool {
	twin, err := c.Builder().CloneRegion(c.Region(0))
	return c.Check(err) && c.ReturnRegion(twin)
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
			if v != to[i] && !definers[use.User()] && !edit.IsInsideAny(use.User(), definers) {
				changes = append(changes, change{use, to[i]})
			}
		}
	}
	for _, change := range changes {
		if !c.Check(c.Builder().SetOperand(change.use.User(), change.use.Index(), change.value)) {
			return false
		}
	}
	return true
}
