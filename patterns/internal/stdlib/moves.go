package stdlib

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func moveAll(c *native.Call, ops []store.Op, to func() store.Point) bool {
	for _, op := range ops {
		if !c.Check(c.Builder().Move(op, to())) {
			return false
		}
	}
	return true
}

func moveBeside(side func(anchor store.Op) store.Point) function {
	return func(c *native.Call) bool {
		anchor, ops := c.Op(1), edit.Outermost(c.Ops(0))
		if slices.Contains(ops, anchor) {
			return c.Failf("'%s' cannot move next to itself", anchor.Name().Text)
		}
		if !anchor.Block().Exists() {
			return c.Failf("nothing can stand beside '%s', which is the outermost op", anchor.Name().Text)
		}
		// Each op goes right next to the anchor, so behind it the last must go first.
		if side(anchor).Before != anchor {
			slices.Reverse(ops)
		}
		return moveAll(c, ops, func() store.Point { return side(anchor) })
	}
}

// moveDefiners moves the ops that define the values into a region of argument 0.
func moveDefiners(c *native.Call, index *store.Attr, values []store.Value) bool {
	ops := make([]store.Op, len(values))
	for i, v := range values {
		ops[i] = c.Builder().OpNamedBy(v)
		if !ops[i].Exists() {
			return c.Failf("value %d is a block argument, which no op defines", i)
		}
	}
	region, ok := regionAt(c, c.Op(0), index)
	return ok && moveInto(c, region, ops)
}

func moveInto(c *native.Call, region store.Region, ops []store.Op) bool {
	if region.IsEmpty() {
		if _, err := c.Builder().AddBlock(region, nil); err != nil {
			return c.Check(err)
		}
	}
	point := c.Builder().BeforeTerminator(region.Entry())
	return moveAll(c, edit.Outermost(ops), func() store.Point { return point })
}
