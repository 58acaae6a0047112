package convert

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// findKept fills in the ops for which Keep holds, with the terminators that return from them and the ops that refer to them.
func (c *conversion) findKept(top store.Op) error {
	if c.policy.Keep == nil {
		return nil
	}
	c.kept = map[store.Op]bool{}
	hasSymbols := false
	for op := range top.Walk() {
		keeps, err := c.policy.keeps(op)
		if err != nil {
			return err
		}
		if keeps {
			c.keep(op)
			hasSymbols = hasSymbols || op.Attr("sym_name") != nil
		}
	}
	if !hasSymbols {
		return nil
	}
	for op := range top.Walk() {
		if op.Attr("sym_name") == nil && slices.ContainsFunc(entriesOf(op), func(entry store.NamedAttr) bool {
			return entry.Value.Kind == store.SymbolRefAttr && c.kept[lookUp(op, entry.Value)]
		}) {
			c.keep(op)
		}
	}
	return nil
}

func (c *conversion) keep(op store.Op) {
	c.kept[op] = true
	for region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last.Exists() && returns(last) {
				c.kept[last] = true
			}
		}
	}
}

// returns reports whether the last op of a block gives values to the op around it.
func returns(last store.Op) bool {
	if last.Def() == nil {
		return last.NumResults()+last.NumSuccessors() == 0 && !last.Parent().HasTrait(ods.NoTerminator)
	}
	return last.HasTrait(ods.IsTerminator) && last.NumSuccessors() == 0
}

// lookUp returns the symbol that op refers to, or none.
func lookUp(op store.Op, ref *store.Attr) store.Op {
	var symbol store.Op
	for table := op.Parent(); table.Exists() && !symbol.Exists(); table = table.Parent() {
		if table.HasTrait(ods.SymbolTable) || table.Def() == nil {
			symbol = table.Symbol(ref.Text)
		}
	}
	for _, nested := range ref.Elems {
		if symbol.Exists() {
			symbol = symbol.Symbol(nested.Text)
		}
	}
	return symbol
}

func (c *conversion) isKept(v store.Value) bool {
	if v.IsArgument() {
		return v.Block().IsEntry() && c.kept[v.Block().Parent()]
	}
	return c.kept[v.Definer()]
}

func (c *conversion) hasConvertedUser(v store.Value) bool {
	for use := range v.Uses() {
		if !c.kept[use.User()] {
			return true
		}
	}
	return false
}

// retype gives v its new type, unless it is kept, and a cast to the users that want the other type.
func (c *conversion) retype(v store.Value, at store.Point) error {
	isKept := c.isKept(v)
	if isKept && !c.hasConvertedUser(v) {
		return nil
	}
	old, converted := v.Type(), c.typ(v.Type())
	if old == converted {
		return nil
	}
	// Those users wait on a placeholder, so that a kept op never sees a change of type.
	var waiting store.Value
	wanted := old
	if isKept {
		wanted = converted
	}
	for use := range v.Uses() {
		if c.kept[use.User()] == isKept {
			continue
		}
		if !waiting.Exists() {
			waiting = c.editor.NewPlaceholder(wanted)
		}
		c.editor.SetUse(use, waiting)
	}
	if !isKept {
		c.editor.SetType(v, converted)
	}
	if !waiting.Exists() {
		return nil
	}
	cast, err := c.cast(at, v, wanted)
	if err != nil {
		return err
	}
	c.editor.ReplaceUses(waiting, cast)
	return nil
}

func (c *conversion) cast(at store.Point, v store.Value, to *store.Type) (store.Value, error) {
	owner := cmp.Or(v.Definer(), v.Block().Parent())
	previous := at.Block.Last()
	if at.Before.Exists() {
		previous = at.Before.Prev()
	}
	cast, err := c.createCast(at, v, to)
	if err != nil {
		return cast, err
	}
	if cast.Type() != to {
		return cast, c.errorAt(owner, "'cast' was asked to make '%s' from '%s', but returned '%s'", to.Brief(), v.Type().Brief(), cast.Type().Brief())
	}
	var added []string
	op := at.Block.First()
	if previous.Exists() {
		op = previous.Next()
	}
	for ; op.Exists() && op != at.Before; op = op.Next() {
		added = append(added, op.Name().Text)
	}
	c.RecordChange(c.run, owner, added...)
	return cast, nil
}

func (c *conversion) createCast(at store.Point, v store.Value, to *store.Type) (store.Value, error) {
	owner := cmp.Or(v.Definer(), v.Block().Parent())
	if c.policy.Cast != nil {
		return c.policy.cast(c.editor, owner, at, v, to)
	}
	op := c.editor.Create(&store.OpState{
		Name: c.module.OpName(unrealizedCast), Operands: []store.Value{v}, Types: []*store.Type{to}, Span: owner.Span(), Loc: owner.Loc(),
	})
	c.editor.Insert(op, at)
	return op.Result(0), nil
}

const unrealizedCast = "builtin.unrealized_conversion_cast"

// isCast reports whether op does nothing when its operands already have the types of its results.
func isCast(op store.Op) bool {
	if op.Has(store.Opaque) || op.NumOperands() != op.NumResults() || op.NumRegions() > 0 {
		return false
	}
	switch op.Name().Text {
	case unrealizedCast, "stablehlo.convert", "stablehlo.bitcast_convert", "mhlo.convert", "mhlo.bitcast_convert", "tosa.cast",
		"llvm.fpext", "llvm.fptrunc", "llvm.sext", "llvm.zext", "llvm.trunc", "llvm.bitcast", "llvm.addrspacecast",
		"spirv.FConvert", "spirv.SConvert", "spirv.UConvert", "spirv.Bitcast", "vector.bitcast", "tensor.bitcast", "complex.bitcast":
		return true
	}
	return op.Def() != nil && op.Def().HasTrait("CastOpInterface")
}

func isIdle(cast store.Op) bool { return slices.Equal(cast.Operands().Types(), cast.Results().Types()) }
