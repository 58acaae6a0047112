package stdlib

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// addStructure adds the natives that follow uses, and that look into and around ops.
func (l library) addStructure() {
	l.condition("hasOneUse", func(c *native.Call) bool { return hasOneUse(c, c.Value(0).NumUses()) }, aValue)
	l.condition("hasOneUse", opHasOneUse, anOp)
	l.condition("isBlockArgument", func(c *native.Call) bool { return c.Value(0).IsArgument() }, aValue)
	l.condition("isConstant", func(c *native.Call) bool { return constantOf(c, c.Value(0)) != nil }, aValue)
	l.condition("isPure", isPure, anOp)
	l.condition("hasTrait", hasTrait, anOp, anAttr).Checks = native.Checks{1: checkTraitName}
	l.condition("isInside", isInside, anOp, anAttr)
	l.condition("isDefinedOutside", isDefinedOutside, aValueRange, anOp)

	l.query("numUses", func(c *native.Call) bool { return returnCount(c, c.Value(0).NumUses()) }, anAttr, aValue)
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
	l.query("argsOf", argsOf, aValueRange, aBlock)
	l.query("opsOf", opsOf, anOpRange, aBlock)
	l.query("lookupSymbol", lookupSymbol, anOp, anOp, anAttr).SeesOutside = true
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
		uses += result.NumUses()
	}
	return hasOneUse(c, uses)
}

func constantOf(c *native.Call, v store.Value) *store.Attr {
	// An opaque op that names a value is no constant, whatever else it says.
	if op := v.Definer(); op.Exists() && op.NumOperands() == 0 && op.NumResults() == 1 {
		if !isReadable(c, op) {
			return nil
		}
		if value := op.Constant(); value != nil {
			return value
		}
	}
	c.Failf("it is not the result of a constant op")
	return nil
}

func constantsOf(c *native.Call) bool {
	values := make([]*store.Attr, len(c.Values(0)))
	for i, v := range c.Values(0) {
		values[i] = constantOf(c, v)
		if values[i] == nil {
			return false
		}
	}
	return c.ReturnAttr(c.Context().Array(values...))
}

func hasTrait(c *native.Call) bool {
	op := c.Op(0)
	if op.Name().Def == nil {
		return c.Undecidedf(op, "'%s' has no definition, so its traits are not known; give one with --dialect", op.Name().Text)
	}
	name, ok := textOf(c, 1)
	return ok && c.HasTrait(op, name)
}

func checkTraitName(name *store.Attr) error {
	if err := checkKind(store.StringAttr, "a string")(name); err != nil {
		return err
	}
	defs := name.Context().Defs()
	if known, ok := defs.HasOpWith(defs.Trait(name.Text)); !ok {
		return fmt.Errorf("no op has a trait or an interface named '%s'%s", name.Text, phrase.Hint(name.Text, known))
	}
	return nil
}

func definingOp(c *native.Call) bool {
	if c.Value(0).IsArgument() {
		return c.Failf("it is a block argument")
	}
	return isReadable(c, c.Value(0).Definer()) && c.ReturnOp(c.Value(0).Definer())
}

func isPure(c *native.Call) bool {
	var opaque store.Op
	for op := range c.Op(0).Walk() {
		if op.Has(store.Opaque) {
			opaque = cmp.Or(opaque, op)
		} else if c.Effects().Own(op) != 0 {
			return c.Failf("'%s' may have an effect on memory", op.Name().Text)
		}
	}
	return !opaque.Exists() || isReadable(c, opaque)
}

func isInside(c *native.Call) bool {
	name, ok := textOf(c, 1)
	for op := c.Op(0).Parent(); ok && op.Exists(); op = op.Parent() {
		if op.IsNamed(name) {
			return true
		}
	}
	return false
}

func isDefinedOutside(c *native.Call) bool {
	return !slices.ContainsFunc(c.Values(0), func(v store.Value) bool { return c.Op(1).Contains(v.Block().Parent()) })
}

func usersOf(c *native.Call) bool {
	v := c.Value(0)
	return c.ReturnList(native.ListOf{Value: v}, v.NumUses(), func(ops []store.Op) []store.Op {
		for use := range v.Uses() {
			ops = append(ops, use.User())
		}
		return edit.InTextOrder(ops)
	})
}

func regionAt(c *native.Call, op store.Op, index *store.Attr) (store.Region, bool) {
	if !isReadable(c, op) {
		return store.Region{}, false
	}
	if i, ok := indexOf(c, index, op.NumRegions(), "region"); ok {
		return op.Region(i), true
	}
	return store.Region{}, false
}

func regionOf(c *native.Call) bool {
	region, ok := regionAt(c, c.Op(0), c.Attr(1))
	return ok && c.ReturnRegion(region)
}

func argsOf(c *native.Call) bool {
	block := c.Block(0)
	// With no label, the op's own text names the arguments, and of an opaque op's only those that are used are known.
	if owner := block.Parent(); owner.Exists() && block.Label().IsEmpty() && !isReadable(c, owner) {
		return false
	}
	return c.ReturnRange(block.Args())
}

func opsOf(c *native.Call) bool {
	block := c.Block(0)
	return c.ReturnList(native.ListOf{Block: block}, block.NumOps(), func(ops []store.Op) []store.Op { return slices.AppendSeq(ops, block.Ops()) })
}

func lookupSymbol(c *native.Call) bool {
	ref, found := c.Attr(1), c.Op(0).NearestSymbolTable()
	if !ref.IsKind(store.SymbolRefAttr) {
		return wanted(c, "a symbol reference", ref)
	}
	if !found.Exists() {
		return c.Failf("the op is in no symbol table")
	}
	for _, part := range append([]*store.Attr{ref}, ref.Elems...) {
		table := found
		found = table.Symbol(part.Text)
		switch opaque := table.OpaqueSymbol(part.Text); {
		case found.Exists():
		case opaque.Exists():
			return isReadable(c, opaque)
		case table.Def() == nil:
			return c.Undecidedf(table, "'%s' has no definition, so it is not known where a symbol that it lacks is to be found", table.Name().Text)
		default:
			return c.Failf("there is no symbol %s", ref)
		}
	}
	return c.ReturnOp(found)
}
