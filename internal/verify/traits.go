package verify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkTrait checks the native traits that constrain types. Any other trait passes.
func checkTrait(op store.Op, trait string) error {
	switch trait {
	case "SameOperandsAndResultType":
		return checkAlike(typesOf(op, true), "type", func(a, b *store.Type) bool {
			return a.ElemOrSelf() == b.ElemOrSelf() && a.MayHaveShapeOf(b) && (a.Encoding == b.Encoding || a.Unranked || b.Unranked)
		})
	case "SameTypeOperands":
		return checkAlike(typesOf(op, false), "type", func(a, b *store.Type) bool { return a == b })
	case "SameOperandsAndResultElementType", "SameOperandsElementType":
		return checkAlike(typesOf(op, trait != "SameOperandsElementType"), "element type",
			func(a, b *store.Type) bool { return a.ElemOrSelf() == b.ElemOrSelf() })
	case "SameOperandsAndResultShape", "SameOperandsShape":
		return checkAlike(typesOf(op, trait != "SameOperandsShape"), "shape", (*store.Type).MayHaveShapeOf)
	case "Elementwise":
		return checkElementwise(op)
	}
	return nil
}

func typesOf(op store.Op, withResults bool) []*store.Type {
	if withResults {
		return op.Operands().AppendTypes(op.Results().Types())
	}
	return op.Operands().Types()
}

func checkAlike(types []*store.Type, aspect string, alike func(a, b *store.Type) bool) error {
	for _, t := range types {
		if t != types[0] && !mayHideShape(t, aspect) && !mayHideShape(types[0], aspect) && !alike(types[0], t) {
			return fmt.Errorf("needs one %s throughout, but has both '%s' and '%s'", aspect, types[0], t)
		}
	}
	return nil
}

// mayHideShape reports whether t is a dialect's type, which may have a shape and elements that we cannot see.
func mayHideShape(t *store.Type, aspect string) bool {
	return t.Kind == store.DialectType && (aspect != "type" || t.Def() != nil && t.Def().HasTrait("ShapedType"))
}

func checkElementwise(op store.Op) error {
	isScalar := func(t *store.Type) bool { return t.Kind != store.VectorType && t.Kind != store.TensorType }
	operands := slices.DeleteFunc(op.Operands().Types(), isScalar)
	results := slices.DeleteFunc(op.Results().Types(), isScalar)
	switch {
	case len(operands) == 0 && len(results) == 0:
		return nil
	case len(operands) == 0:
		return errors.New("works element by element, so its operands cannot all be scalars unless its results are")
	case len(results) != op.NumResults():
		return errors.New("works element by element, so its results cannot be scalars unless its operands are")
	}
	return checkAlike(append(results, operands...), "shape", func(a, b *store.Type) bool { return a.Kind == b.Kind && a.MayHaveShapeOf(b) })
}
