package convert

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// retype gives v its new type, unless it is kept, and a cast at a point to the users that want the other type.
// It returns the names of the ops that it created.
func (c *conversion) retype(v store.Value, at store.Point) (added []string, err error) {
	isKept := c.keepsType(v)
	if isKept && !c.hasConvertedUser(v) {
		return nil, nil
	}
	old, converted := v.Type(), c.typ(v.Type())
	if old == converted {
		return nil, nil
	}
	// Those users wait on a placeholder, so that a kept op never sees a change of type.
	var waiting store.Value
	wanted := old
	if isKept {
		wanted = converted
	}
	for use := range v.Uses() {
		if c.isKept(use.User()) == isKept {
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
		return nil, nil
	}
	previous := opBefore(at)
	cast, err := c.cast(at, v, wanted)
	if err != nil {
		return nil, err
	}
	c.editor.ReplaceUses(waiting, cast)
	for op := opBefore(at); op.Exists() && op != previous; op = op.Prev() {
		added = append(added, op.Name().Text)
	}
	slices.Reverse(added)
	return added, nil
}

func opBefore(at store.Point) store.Op {
	if at.Before.Exists() {
		return at.Before.Prev()
	}
	return at.Block.Last()
}

func (c *conversion) cast(at store.Point, v store.Value, to *store.Type) (store.Value, error) {
	owner := cmp.Or(v.Definer(), v.Block().Parent())
	if c.policy.Cast != nil {
		return c.policy.cast(c.editor, owner, at, v, to)
	}
	op := c.editor.Create(&store.OpState{
		Name: c.module.OpName(unrealizedCast), Operands: []store.Value{v}, Types: []*store.Type{to}, Span: owner.Span(), LocOf: owner,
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
