package stdlib

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// addSpeculation adds the natives for moving an op to where it runs more often.
func (l library) addSpeculation() {
	l.condition("isSpeculatable", isSpeculatable, anOp)
	l.query("outermostInvariant", outermostInvariant, anOp, anOp, anAttr)
}

// mayTrap holds the dialects whose ops have been checked, each with the starts of the names of those that are undefined
// for some operands, or must stay in their place. Definitions cannot be trusted here: they call arith.remsi speculatable.
var mayTrap = map[string][]string{
	"affine":  {"delinearize_index"},
	"arith":   {},
	"chlo":    {"ragged_dot"},
	"complex": {},
	"index":   {},
	"llvm":    {"intr.vp.", "intr.experimental.", "intr.threadlocal."},
	"math":    {"ipowi"},
	"stablehlo": {
		"after_all", "create_token", "cross-replica-sum", "dynamic_", "gather", "optimization_barrier", "real_dynamic_slice",
		"set_dimension_size", "torch_index_select",
	},
	"tensor": {"expand_shape", "extract", "gather", "insert", "reshape", "scatter"},
	"vector": {},
}

// divisions holds the ops that trap on some second operands, if those are integers.
var divisions = []string{
	"arith.divsi", "arith.divui", "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi", "arith.remsi", "arith.remui",
	"index.divs", "index.divu", "index.ceildivs", "index.ceildivu", "index.floordivs", "index.rems", "index.remu",
	"llvm.sdiv", "llvm.udiv", "llvm.srem", "llvm.urem", "stablehlo.divide", "stablehlo.remainder", "chlo.broadcast_divide", "chlo.broadcast_remainder",
}

func isSpeculatable(c *native.Call) bool {
	op := c.Op(0)
	if !isUnderstood(c, op) {
		return false
	}
	if op.NumRegions() > 0 || op.HasTrait(ods.IsTerminator) || c.Effects().Own(op) != 0 {
		return c.Failf("'%s' has regions or effects, or ends its block", op.Name().Text)
	}
	return op.HasTrait(ods.ConstantLike) || hasStaticSizes(op) && neverTraps(op) || c.Failf("'%s' may be undefined for some operands", op.Name().Text)
}

// hasStaticSizes reports whether no sizes can turn out not to fit at run time.
func hasStaticSizes(op store.Op) bool {
	types := op.Results().AppendTypes(op.Operands().Types())
	return !slices.ContainsFunc(types, func(t *store.Type) bool { return t.IsShaped() && !t.HasStaticShape() })
}

func neverTraps(op store.Op) bool {
	if slices.Contains(divisions, op.Name().Text) && op.NumOperands() == 2 && op.Operand(1).Type().ElemOrSelf().IsIntOrIndex() {
		return isSafeDivisor(op.Operand(1))
	}
	dialect, name, _ := strings.Cut(op.Name().Text, ".")
	traps, isChecked := mayTrap[dialect]
	isUsersOwn := op.Def().Span.Source != nil
	if !isChecked && !isUsersOwn || slices.ContainsFunc(traps, func(start string) bool { return strings.HasPrefix(name, start) }) {
		return false
	}
	if m := op.Attr("map"); m.IsKind(store.AffineMapAttr) && slices.ContainsFunc(m.Map.Results, mayDivideByZero) {
		return false
	}
	return op.Def().HasTrait("AlwaysSpeculatableImplTrait")
}

// isSafeDivisor reports whether v is a positive constant. A signed division by -1 may overflow.
func isSafeDivisor(v store.Value) bool {
	if !v.Definer().Exists() {
		return false
	}
	value := v.Definer().Constant().AsDense()
	if value != nil && value.Splat {
		value = builtin.Element(value, 0)
	}
	return value.IsKind(store.IntegerAttr) && value.Type.BitWidth() > 1 && value.BigValue().Sign() > 0
}

func mayDivideByZero(e *affine.Expr) bool {
	if e.Left == nil {
		return false
	}
	divides := e.Kind == affine.Mod || e.Kind == affine.FloorDiv || e.Kind == affine.CeilDiv
	return divides && (e.Right.Kind != affine.Constant || e.Right.Value <= 0) || mayDivideByZero(e.Left) || mayDivideByZero(e.Right)
}

// outermostInvariant lets a pattern take an op out of a whole nest of loops in one move.
func outermostInvariant(c *native.Call) bool {
	name, ok := textOf(c, 1)
	if !ok || !isReadable(c, c.Op(0)) {
		return false
	}
	innermost := c.Op(0).Parent()
	if !innermost.Is(name) || innermost.HasTrait(ods.IsolatedFromAbove) {
		return c.Failf("it is not directly in a '%s' that it can leave", name)
	}
	var definedIn []uint32
	for _, operand := range c.Op(0).Operands().All() {
		definedIn = append(definedIn, operand.Block().Parent().ID())
	}
	var outermost store.Op
	for loop := innermost; loop.Exists() && loop.NameID() == innermost.NameID() && !slices.Contains(definedIn, loop.ID()); loop = loop.Parent() {
		outermost = loop
	}
	return c.ReturnOp(outermost) || c.Failf("the '%s' around it defines one of its operands", name)
}
