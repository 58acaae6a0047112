package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkTrait checks the native traits that constrain types. Any other trait passes.
func checkTrait(op store.Op, trait string) error {
	switch trait {
	case "SameOperandsAndResultType":
		return checkSameType(op)
	case "SameTypeOperands":
		return checkAlike(op.Operands().Types(), "type", func(a, b *store.Type) bool { return a == b })
	case "SameOperandsElementType":
		return checkAlike(op.Operands().Types(), "element type", sameElem)
	case "SameOperandsAndResultElementType":
		return checkAlike(allTypes(op), "element type", sameElem)
	case "SameOperandsShape":
		return checkSameShape(op.Operands().Types())
	case "SameOperandsAndResultShape":
		return checkSameShape(allTypes(op))
	case "SameOperandsAndResultRank":
		return checkAlike(ranked(allTypes(op)), "rank", func(a, b *store.Type) bool { return len(a.Shape) == len(b.Shape) })
	case "ResultsBroadcastableShape":
		return checkBroadcast(op)
	case "Elementwise":
		return checkElementwise(op)
	}
	return nil
}

func allTypes(op store.Op) []*store.Type { return op.Results().AppendTypes(op.Operands().Types()) }

// ranked drops from types those that have no rank.
func ranked(types []*store.Type) []*store.Type {
	return slices.DeleteFunc(types, func(t *store.Type) bool { return !t.HasRank() })
}

func sameElem(a, b *store.Type) bool { return a.ElemOrSelf() == b.ElemOrSelf() }

// checkSameType allows dynamic sizes in place of static ones, as upstream does, unless the result's type is inferred.
func checkSameType(op store.Op) error {
	def := op.Def()
	isInferred := def.Traits.Has(ods.InfersResultTypes) && !def.Traits.Has(ods.InfersInCpp)
	types := op.Operands().AppendTypes(op.Results().Types())
	err := checkAlike(types, "type", func(a, b *store.Type) bool {
		return sameElem(a, b) && a.MayHaveShapeOf(b) && (a.Encoding == b.Encoding || a.Unranked || b.Unranked)
	})
	if err != nil || !isInferred || op.NumOperands() == 0 {
		return err
	}
	return checkAlike(types[:op.NumResults()+1], "type", func(a, b *store.Type) bool { return a == b })
}

// checkSameShape checks that all the types can have one shape at run time.
func checkSameShape(types []*store.Type) error {
	err := checkAlike(types, "shape", func(a, b *store.Type) bool { return a.MayHaveShapeOf(b) && a.IsScalable() == b.IsScalable() })
	if err != nil || len(types) < 3 || !types[0].IsShaped() || types[0].HasStaticShape() {
		return err
	}
	// What the first type leaves open, the others must still agree on.
	var known *store.Type
	for _, t := range ranked(types) {
		known = cmp.Or(known, t)
		if !known.MayHaveShapeOf(t) {
			return fmt.Errorf("needs one shape throughout, but has both '%s' and '%s'", known, t)
		}
		shape := slices.Clone(known.Shape)
		for i, size := range t.Shape {
			shape[i] = max(shape[i], size) // store.Dynamic is the least
		}
		known = known.WithShape(shape)
	}
	return nil
}

func checkBroadcast(op store.Op) error {
	operands := ranked(op.Operands().Types())
	var shape []int64
	for _, t := range operands {
		joined, ok := constraint.Broadcast(shape, t.Shape)
		if !ok {
			return fmt.Errorf("needs operands that broadcast to one shape, but has both '%s' and '%s'", operands[0].WithShape(shape), t)
		}
		shape = joined
	}
	for _, t := range ranked(op.Results().Types()) {
		// An operand with no rank may add dimensions in front.
		leading := t.Shape[:max(len(t.Shape)-len(shape), 0)]
		if wanted := t.WithShape(slices.Concat(leading, shape)); !t.MayHaveShapeOf(wanted) {
			return fmt.Errorf("needs a result like '%s', to which its operands broadcast, but has '%s'", wanted, t)
		}
	}
	return nil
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
	types := append(results, operands...)
	if err := checkAlike(types, "shape", func(a, b *store.Type) bool { return a.Kind == b.Kind && a.Unranked == b.Unranked }); err != nil {
		return err
	}
	return checkSameShape(types)
}
