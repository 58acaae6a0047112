package constraint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// InferResults appends the result types that follow from an op's definition, the types of its operands,
// and its dictionary of attributes, which may be nil. It reports false, and appends nothing, if they do not all follow.
func InferResults(types []*store.Type, ctx *store.Context, def *ods.Op, operands []*store.Type, attrs *store.Attr) ([]*store.Type, bool) {
	if !ods.AllSingle(def.Results) {
		return types, false
	}
	start := len(types)
	for i := range def.Results {
		types = append(types, ownType(ctx, def, i, operands, attrs))
	}
	results := types[start:]
	// A rule may start from another result, so each round settles at least one more.
	for range results {
		for i := range def.TypeRules {
			rule := &def.TypeRules[i]
			to := def.ResultIndex(rule.To)
			if to < 0 || results[to] != nil {
				continue
			}
			if from := memberType(def, rule.From, operands, results, attrs); from != nil {
				results[to] = Transform(rule.Transform, from)
			}
		}
	}
	if slices.Contains(results, nil) {
		return types[:start], false
	}
	return types, true
}

// ownType returns the type of a result that needs no TypeRule, or nil.
func ownType(ctx *store.Context, def *ods.Op, result int, operands []*store.Type, attrs *store.Attr) *store.Type {
	switch constraint := def.Results[result].Type; {
	case def.Traits.Has(ods.SameOperandsAndResultType) && len(operands) > 0:
		return operands[0]
	case constraint != nil && constraint.Build != nil:
		return BuildType(ctx, constraint.Build)
	case def.Traits.Has(ods.FirstAttrDerivedResultType) && len(def.Attrs) > 0:
		if first := attrs.Get(def.Attrs[0].Name); first.IsKind(store.TypeAttr) {
			return first.Value
		} else if first != nil {
			return first.Type
		}
	}
	return nil
}

// memberType returns the type of the named attribute, result, or first value of an operand group, or nil.
func memberType(def *ods.Op, name string, operands, results []*store.Type, attrs *store.Attr) *store.Type {
	if i := def.OperandIndex(name); i >= 0 {
		var sizes *store.Attr
		if def.Traits.Has(ods.AttrSizedOperandSegments) {
			sizes = attrs.Get(ods.OperandSegmentSizes)
		}
		if from, to := store.GroupBounds(def.Operands, i, len(operands), sizes); from < to {
			return operands[from]
		}
		return nil
	}
	if i := def.ResultIndex(name); i >= 0 {
		return results[i]
	}
	if attr := attrs.Get(name); attr != nil {
		return attr.Type
	}
	return nil
}
