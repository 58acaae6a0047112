package affine

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const affineScope = "AffineScope"

// An indexCheck tells which values one op may use as the dimensions and symbols of its maps.
// Whatever an op with no definition may make valid is taken to be valid.
type indexCheck struct {
	user store.Op
	// steps counts the definitions that have been followed for the operand at hand.
	steps int
	// guessed is set once a value has passed only because nothing is known against it.
	guessed bool
}

// mostSteps keeps the work for an operand constant, however long the computation behind it. Past it, the operand passes.
const mostSteps = 256

// checkDimsAndSymbols checks the operands for the inputs of a map or set.
func checkDimsAndSymbols(op store.Op, m *store.Attr, operands store.Range) error {
	if err := checkInputs(m, operands); err != nil {
		return err
	}
	if err := checkDims(op, operands.Slice(0, m.Map.Dims)); err != nil {
		return err
	}
	for i, operand := range operands.From(m.Map.Dims).All() {
		if check := (indexCheck{user: op}); !check.isSymbol(operand) {
			return errNoSymbol(i)
		}
	}
	return nil
}

func errNoSymbol(position int) error {
	return fmt.Errorf("the operand for s%d is no affine symbol: it must be defined outside all loops, or be computed from such values", position)
}

func checkDims(op store.Op, operands store.Range) error {
	for i, operand := range operands.All() {
		if check := (indexCheck{user: op}); !check.isDim(operand) {
			return fmt.Errorf("the operand for d%d is no affine dimension: it must be a symbol, the variable of an affine loop, or an 'affine.apply' of those", i)
		}
	}
	return nil
}

// checkNoDimAsSymbol is the looser rule of affine.apply, which takes any index but a loop's as a symbol.
func checkNoDimAsSymbol(op store.Op, symbols store.Range) error {
	for i, operand := range symbols.All() {
		symbol, dim := indexCheck{user: op}, indexCheck{user: op}
		if !symbol.isSymbol(operand) && dim.isDim(operand) && !dim.guessed {
			return errNoSymbol(i)
		}
	}
	return nil
}

func (c *indexCheck) isDim(v store.Value) bool {
	switch definer := v.Definer(); {
	case v.IsArgument():
		owner := v.Block().Parent()
		return owner.Is("affine.for") && v.Index() == 0 || owner.Is("affine.parallel") || c.isSymbol(v)
	case c.isSymbol(v):
		return true
	case definer.Is("affine.apply"), definer.Is("affine.linearize_index"), definer.Is("affine.delinearize_index"):
		return allOf(definer.Operands(), c.isDim)
	}
	return false
}

func (c *indexCheck) isSymbol(v store.Value) bool {
	c.steps++
	if c.steps > mostSteps || v.Type().Kind == store.UnknownType {
		return c.guess()
	}
	switch definer := v.Definer(); {
	case v.Type().Kind != store.IndexType:
		return false
	case c.isInScope(v) || c.isAboveScope(v):
		return true
	case v.IsArgument():
		return false
	case definer.Def() == nil:
		return c.guess()
	case definer.HasTrait(ods.ConstantLike):
		return true
	case definer.Def().HasTrait("ShapedDimOpInterface") && definer.NumOperands() == 2:
		return c.isInScope(definer.Operand(0)) || c.hasSymbolAsSize(definer.Operand(0), definer.Operand(1))
	default:
		return definer.Def().Effects&^ods.EffectsComputed == 0 && allOf(definer.Operands(), c.isSymbol)
	}
}

func (c *indexCheck) guess() bool {
	c.guessed = true
	return true
}

// isInScope reports whether v is defined directly in an affine scope, such as a function.
func (c *indexCheck) isInScope(v store.Value) bool {
	if !v.Block().Exists() {
		return c.guess()
	}
	def := v.Block().Parent().Def()
	if def == nil {
		return c.guess()
	}
	return def.HasTrait(affineScope)
}

// isAboveScope reports whether an affine scope lies between the user and v, which is then fixed in that scope.
func (c *indexCheck) isAboveScope(v store.Value) bool {
	owner := v.Block().Parent()
	for op := c.user.Parent(); op.Exists() && op != owner; op = op.Parent() {
		if op.Def() == nil {
			return c.guess()
		}
		if op.Def().HasTrait(affineScope) {
			return true
		}
	}
	return false
}

// hasSymbolAsSize reports whether a memref is made with a constant or a symbol as the size of a dimension.
func (c *indexCheck) hasSymbolAsSize(memref, dimension store.Value) bool {
	maker := memref.Definer()
	if maker.Is("memref.cast") && maker.NumOperands() == 1 {
		maker = maker.Operand(0).Definer()
	}
	dim, isConstant := common.ConstantInt(dimension)
	if !isConstant || !maker.Is("memref.alloc") && !maker.Is("memref.view") && !maker.Is("memref.subview") || maker.NumResults() != 1 {
		return false
	}
	shape := maker.Result(0).Type().Shape
	if dim < 0 || dim >= int64(len(shape)) {
		return false
	}
	if shape[dim] != store.Dynamic {
		return true
	}
	sizes := maker.Group("sizes")
	if maker.Is("memref.alloc") {
		sizes = maker.Group("dynamicSizes")
	}
	position := common.CountDynamic(shape[:dim])
	return position < sizes.Len() && c.isSymbol(sizes.At(position))
}

func allOf(values store.Range, holds func(store.Value) bool) bool {
	for i := range values.Len() {
		if !holds(values.At(i)) {
			return false
		}
	}
	return true
}
