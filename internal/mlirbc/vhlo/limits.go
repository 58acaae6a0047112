package vhlo

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// A limit returns an error if op does something that the target version does not allow.
type limit func(op store.Op, target Version) error

// needs is the error for an op that has a feature of a later version, or nil.
func needs(op store.Op, target, since Version, has bool, feature string) error {
	if has && target < since {
		return target.Lacks("'"+op.Name().Text+"' with "+feature, since)
	}
	return nil
}

func oneOperandBefore(since Version) limit {
	return func(op store.Op, target Version) error {
		return needs(op, target, since, op.NumOperands() != 1, "several operands")
	}
}

func noPromotion(op store.Op, target Version) error {
	promotes := false
	for i := range min(op.NumOperands(), op.NumResults()) {
		promotes = promotes || op.Operand(i).Type().ElemOrSelf() != op.Result(i).Type().ElemOrSelf()
	}
	return needs(op, target, 17, promotes, "a wider element type for its result")
}

func noCompositeRegions(op store.Op, target Version) error {
	return needs(op, target, 114, op.NumRegions() > 0, "regions")
}

func customCallLimit(op store.Op, target Version) error {
	isTyped := op.Attr("backend_config").IsKind(store.DictAttr) || isInteger(op.Attr("api_version"), typedFFI)
	if err := needs(op, target, 103, isTyped, "the typed API"); err != nil {
		return err
	}
	takesFuture := false
	for _, v := range op.Operands().All() {
		takesFuture = takesFuture || v.Type().Is("stablehlo.future")
	}
	return needs(op, target, 117, takesFuture, "a future")
}
