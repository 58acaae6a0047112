package verify

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// check returns what is wrong with op by its definition, worded to follow "'name' op".
func (v *verifier) check(op store.Op, def *ods.Op) error {
	if err := cmp.Or(
		checkCounts(op, "operand", def.Operands, op.NumOperands(), def.Traits.Has(ods.AttrSizedOperandSegments), ods.OperandSegmentSizes),
		checkCounts(op, "result", def.Results, op.NumResults(), def.Traits.Has(ods.AttrSizedResultSegments), ods.ResultSegmentSizes),
		checkRegions(op, def), checkSuccessors(op, def), v.checkAttrs(op, def), checkNestedSizes(op, def),
	); err != nil || hasUnknownOperand(op) {
		return err
	}
	if err := cmp.Or(checkGroups("operand", def.Operands, op.OperandGroup, v.passed), checkGroups("result", def.Results, op.ResultGroup, v.passed)); err != nil {
		return err
	}
	for _, trait := range def.TraitNames {
		if err := checkTrait(op, trait); err != nil {
			return err
		}
	}
	return cmp.Or(checkTypeRules(op, def), checkPredicates(op, def))
}

func oneOf(names []string) string { return "'" + strings.Join(names, "' or '") + "'" }

func checkCounts(op store.Op, noun string, groups []ods.Group, total int, sized bool, sizesName string) error {
	if sized {
		return checkSegments(op, noun, groups, total, sizesName)
	}
	fixed, optional := 0, 0
	for _, group := range groups {
		switch group.Arity {
		case ods.Single:
			fixed++
		case ods.Optional:
			optional++
		}
	}
	switch flexible := len(groups) - fixed; {
	case flexible == 0 && total != fixed:
		return fmt.Errorf("needs %s, but has %d", phrase.Count(fixed, noun), total)
	case total < fixed:
		return fmt.Errorf("needs at least %s, but has %d", phrase.Count(fixed, noun), total)
	case optional > 0 && total > len(groups):
		return fmt.Errorf("takes at most %s, but has %d", phrase.Count(len(groups), noun), total)
	}
	return nil
}

func checkSegments(op store.Op, noun string, groups []ods.Group, total int, sizesName string) error {
	sizes := op.Attr(sizesName)
	if !sizes.IsKind(store.DenseArrayAttr) || sizes.Value != op.Context().I32 || sizes.Len() != len(groups) {
		return fmt.Errorf("needs '%s' to be an array<i32> of %s, but has %s", sizesName, phrase.Count(len(groups), "size"), sizes)
	}
	sum := 0
	for i, group := range groups {
		size := int(sizes.IntAt(i))
		if size < 0 || group.Arity == ods.Single && size != 1 || group.Arity == ods.Optional && size > 1 {
			return fmt.Errorf("cannot have %s for '%s', as '%s' says", phrase.Count(size, noun), group.Name, sizesName)
		}
		sum += size
	}
	if sum != total {
		return fmt.Errorf("has %s, but its '%s' add up to %d", phrase.Count(total, noun), sizesName, sum)
	}
	return nil
}

func checkRegions(op store.Op, def *ods.Op) error {
	n := len(def.Regions)
	if variadic := n > 0 && def.Regions[n-1].Variadic; op.NumRegions() != n && (!variadic || op.NumRegions() < n-1) {
		return fmt.Errorf("needs %s, but has %d", phrase.Count(n, "region"), op.NumRegions())
	}
	for i := range op.NumRegions() {
		region, want := op.Region(i), def.Regions[min(i, n-1)]
		if def.Traits.Has(ods.SingleBlock) && want.MaxBlocks == 0 {
			want.MaxBlocks = 1
		}
		switch blocks := region.NumBlocks(); {
		case blocks < want.MinBlocks:
			return fmt.Errorf("needs at least %s in region %d, but has %d", phrase.Count(want.MinBlocks, "block"), i, blocks)
		case want.MaxBlocks > 0 && blocks > want.MaxBlocks:
			return fmt.Errorf("takes at most %s in region %d, but has %d", phrase.Count(want.MaxBlocks, "block"), i, blocks)
		case blocks == 0:
			continue
		case def.Traits.Has(ods.NoRegionArguments) && region.Entry().NumArgs() > 0:
			return fmt.Errorf("takes no arguments in region %d, but has %d", i, region.Entry().NumArgs())
		}
		if last := region.Entry().Last(); def.ImplicitTerminator != "" && last.Exists() && last.Name().Original() != def.ImplicitTerminator && !last.Has(store.Opaque) && !last.Name().IsUnregistered {
			return fmt.Errorf("needs region %d to end in '%s', but it ends in '%s'", i, def.ImplicitTerminator, last.Name().Text)
		}
	}
	return nil
}

func checkSuccessors(op store.Op, def *ods.Op) error {
	n := len(def.Successors)
	if variadic := n > 0 && def.Successors[n-1].Variadic; op.NumSuccessors() != n && (!variadic || op.NumSuccessors() < n-1) {
		return fmt.Errorf("needs %s, but has %d", phrase.Count(n, "successor"), op.NumSuccessors())
	}
	return nil
}

func checkBranches(op store.Op, hooks *syntax.Op) error {
	for i := range op.NumSuccessors() {
		passed, args := hooks.SuccessorOperands(op, i), op.Successor(i).Args()
		if passed.Len() != args.Len() {
			return fmt.Errorf("it passes %s to successor %d, which takes %d", phrase.Count(passed.Len(), "value"), i, args.Len())
		}
		for j, value := range passed.All() {
			if want := args.At(j).Type(); value.Type() != want {
				return fmt.Errorf("it passes '%s' as argument %d of successor %d, which takes '%s'", value.Type(), j, i, want)
			}
		}
	}
	return nil
}

func (v *verifier) checkAttrs(op store.Op, def *ods.Op) error {
	if v.afterEdits && !op.Has(store.Fresh|store.Outdated|store.Renamed) {
		return nil
	}
	attrs := op.AllAttrs()
	for i := range def.Attrs {
		want := &def.Attrs[i]
		value := attrs.Get(want.Name)
		if value == nil && !want.Optional && want.Default == nil && want.Kind != ods.AttrUnit && !want.Property {
			return fmt.Errorf("needs the attribute '%s'", want.Name)
		}
		if value != nil && !v.passed.attrFits(want.Constraint, value) {
			return fmt.Errorf("needs the attribute '%s' to fit %s, but it is %s", want.Name, describe(want.Constraint), value)
		}
		if want.Property && want.Enum != nil && value.IsKind(store.IntegerAttr) && !constraint.IsCase(want.Enum, uint64(value.Int)) {
			return fmt.Errorf("needs the property '%s' to be a value of %s, but it is %d", want.Name, want.Enum.Name, value.Int)
		}
	}
	return nil
}

// checkNestedSizes checks the attributes that split variadics of variadics.
func checkNestedSizes(op store.Op, def *ods.Op) error {
	for i, group := range def.Operands {
		if group.Arity != ods.VariadicOfVariadic {
			continue
		}
		if sizes := op.Attr(group.SegmentsAttr); sizes.IsKind(store.DenseArrayAttr) {
			sum := int64(0)
			for _, size := range sizes.IntValues() {
				sum += size
				if size < 0 {
					return fmt.Errorf("has a negative size in '%s'", group.SegmentsAttr)
				}
			}
			if n := op.OperandGroup(i).Len(); sum != int64(n) {
				return fmt.Errorf("has %s for '%s', but its '%s' add up to %d", phrase.Count(n, "operand"), group.Name, group.SegmentsAttr, sum)
			}
		}
	}
	return nil
}

func describe(c *ods.Constraint) string { return cmp.Or(c.Name, c.Class, "its definition") }

func checkGroups(noun string, groups []ods.Group, valuesOf func(int) store.Range, passed passedChecks) error {
	for i := range groups {
		group := &groups[i]
		for _, value := range valuesOf(i).All() {
			if t := value.Type(); !passed.typeFits(group.Type, t) {
				return fmt.Errorf("needs the %s '%s' to fit %s, but its type is '%s'", noun, cmp.Or(group.Name, fmt.Sprint(i)), describe(group.Type), t)
			}
		}
	}
	return nil
}

// checkTypeRules checks the rules between single values. Checks cover the others.
func checkTypeRules(op store.Op, def *ods.Op) error {
	for _, rule := range def.TypeRules {
		from, to := soleType(op, rule.From), soleType(op, rule.To)
		if from == nil || to == nil || rule.Loose {
			continue
		}
		if want := constraint.Transform(rule.Transform, from); want != nil && want != to {
			return fmt.Errorf("needs '%s' to have the type '%s', to go with '%s', but it has '%s'", rule.To, want, rule.From, to)
		}
	}
	return nil
}

func soleType(op store.Op, name string) *store.Type {
	def := op.Def()
	if i := def.OperandIndex(name); i >= 0 && def.Operands[i].Arity <= ods.Optional && op.OperandGroup(i).Len() == 1 {
		return op.OperandGroup(i).At(0).Type()
	}
	if i := def.ResultIndex(name); i >= 0 && def.Results[i].Arity <= ods.Optional && op.ResultGroup(i).Len() == 1 {
		return op.ResultGroup(i).At(0).Type()
	}
	if def.Attr(name) != nil && op.Attr(name) != nil {
		return op.Attr(name).Type
	}
	return nil
}

func checkPredicates(op store.Op, def *ods.Op) error {
	for _, c := range def.Checks {
		if constraint.OnOp(c.Predicate, op) == constraint.False {
			return fmt.Errorf("does not meet %s", cmp.Or(c.Name, "a condition of its definition"))
		}
	}
	return nil
}
