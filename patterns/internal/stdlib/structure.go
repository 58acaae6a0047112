package stdlib

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// addStructure adds the natives that follow uses, and that look into and around ops.
func (l library) addStructure() {
	l.condition("hasOneUse", func(c *native.Call) bool { return hasOneUse(c, countUses(c.Value(0), 2)) }, aValue)
	l.condition("hasOneUse", opHasOneUse, anOp)
	l.condition("isBlockArgument", func(c *native.Call) bool { return c.Value(0).IsArgument() }, aValue)
	l.condition("isConstant", func(c *native.Call) bool { return constantOf(c, c.Value(0)) != nil }, aValue)
	l.condition("isPure", isPure, anOp)
	l.condition("hasTrait", hasTrait, anOp, anAttr)
	l.condition("isInside", isInside, anOp, anAttr)
	l.condition("isDefinedOutside", isDefinedOutside, aValueRange, anOp)

	l.query("numUses", func(c *native.Call) bool { return returnCount(c, countUses(c.Value(0), -1)) }, anAttr, aValue)
	l.query("usersOf", usersOf, anOpRange, aValue)
	l.query("definingOp", definingOp, anOp, aValue)
	l.query("constantOf", func(c *native.Call) bool { return c.ReturnAttr(constantOf(c, c.Value(0))) && c.Result(0).Attr != nil }, anAttr, aValue)
	l.query("constantsOf", constantsOf, anAttr, aValueRange)
	l.query("parentOp", func(c *native.Call) bool { return c.ReturnOp(c.Op(0).Parent()) }, anOp, anOp).SeesOutside = true
	l.query("parentBlock", func(c *native.Call) bool { return c.ReturnBlock(c.Op(0).Block()) }, aBlock, anOp)
	l.query("nameOf", func(c *native.Call) bool { return c.ReturnAttr(c.Context().String(c.Op(0).Name().Text)) }, anAttr, anOp)
	l.query("operandsOf", func(c *native.Call) bool { return isReadable(c, c.Op(0)) && c.ReturnRange(c.Op(0).Operands()) }, aValueRange, anOp)
	l.query("numRegions", func(c *native.Call) bool { return isReadable(c, c.Op(0)) && returnCount(c, c.Op(0).NumRegions()) }, anAttr, anOp)
	l.query("regionOf", regionOf, aRegion, anOp, anAttr)
	l.query("argsOf", func(c *native.Call) bool { return c.ReturnRange(c.Block(0).Args()) }, aValueRange, aBlock)
	l.query("opsOf", opsOf, anOpRange, aBlock)
	l.query("lookupSymbol", lookupSymbol, anOp, anOp, anAttr).SeesOutside = true
}

// countUses stops at limit, unless that is negative.
func countUses(v store.Value, limit int) (n int) {
	for use := v.FirstUse(); use.Exists() && n != limit; use = use.Next() {
		n++
	}
	return n
}

func hasOneUse(c *native.Call, uses int) bool {
	if uses == 0 {
		return c.Failf("it has no use")
	}
	return uses == 1 || c.Failf("it has more than one use")
}

func opHasOneUse(c *native.Call) bool {
	uses := 0
	for _, result := range c.Op(0).Results().All() {
		uses += countUses(result, 2)
	}
	return hasOneUse(c, uses)
}

func constantOf(c *native.Call, v store.Value) *store.Attr {
	if op := v.Definer(); op.Exists() && op.Constant() != nil {
		return op.Constant()
	}
	c.Failf("it is not the result of a constant op")
	return nil
}

func constantsOf(c *native.Call) bool {
	values := make([]*store.Attr, len(c.Values(0)))
	for i, v := range c.Values(0) {
		if values[i] = constantOf(c, v); values[i] == nil {
			return false
		}
	}
	return c.ReturnAttr(c.Context().Array(values...))
}

func hasTrait(c *native.Call) bool {
	name, ok := textOf(c, 1)
	return ok && c.Op(0).Def() != nil && c.Op(0).Def().HasTrait(name)
}

func definingOp(c *native.Call) bool {
	if c.Value(0).IsArgument() {
		return c.Failf("it is a block argument")
	}
	return isReadable(c, c.Value(0).Definer()) && c.ReturnOp(c.Value(0).Definer())
}

func isPure(c *native.Call) bool {
	for op := range c.Op(0).Walk() {
		if c.Effects().Own(op) != 0 {
			return c.Failf("'%s' may have an effect on memory", op.Name().Text)
		}
	}
	return true
}

func isInside(c *native.Call) bool {
	name, ok := textOf(c, 1)
	for op := c.Op(0).Parent(); ok && op.Exists(); op = op.Parent() {
		if op.Is(name) {
			return true
		}
	}
	return false
}

func isDefinedOutside(c *native.Call) bool {
	return !slices.ContainsFunc(c.Values(0), func(v store.Value) bool { return c.Op(1).Contains(v.Block().Parent()) })
}

func usersOf(c *native.Call) bool {
	result := c.Result(0)
	for use := range c.Value(0).Uses() {
		result.Ops = append(result.Ops, use.User())
	}
	result.Ops = inTextOrder(result.Ops)
	return true
}

func regionAt(c *native.Call, op store.Op, index *store.Attr) (store.Region, bool) {
	if i, ok := indexOf(c, index, op.NumRegions(), "region"); ok {
		return op.Region(i), true
	}
	return store.Region{}, false
}

func regionOf(c *native.Call) bool {
	region, ok := regionAt(c, c.Op(0), c.Attr(1))
	return ok && c.ReturnRegion(region)
}

func opsOf(c *native.Call) bool {
	c.Result(0).Ops = slices.AppendSeq(c.Result(0).Ops, c.Block(0).Ops())
	return true
}

func lookupSymbol(c *native.Call) bool {
	ref, found := c.Attr(1), c.Op(0)
	if !ref.IsKind(store.SymbolRefAttr) {
		return wanted(c, "a symbol reference", ref)
	}
	for found.Exists() && !found.HasTrait(ods.SymbolTable) {
		found = found.Parent()
	}
	for _, part := range append([]*store.Attr{ref}, ref.Elems...) {
		if found.Exists() {
			found = found.Symbol(part.Text)
		}
	}
	return c.ReturnOp(found) || c.Failf("there is no symbol %s", ref)
}
