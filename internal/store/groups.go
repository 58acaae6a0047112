package store

import "github.com/mlirrewrite/mlir-rewrite/internal/ods"

// OperandGroup returns the operands of group i of the op's definition, which it must have.
// On a malformed op the range is cut to the operands that are there.
func (o Op) OperandGroup(i int) Range {
	def := o.Def()
	var sizes *Attr
	if def.Traits.Has(ods.AttrSizedOperandSegments) {
		sizes = o.Attr(ods.OperandSegmentSizes)
	}
	return o.Operands().Slice(GroupBounds(def.Operands, i, o.NumOperands(), sizes))
}

// ResultGroup is like OperandGroup, for results.
func (o Op) ResultGroup(i int) Range {
	def := o.Def()
	var sizes *Attr
	if def.Traits.Has(ods.AttrSizedResultSegments) {
		sizes = o.Attr(ods.ResultSegmentSizes)
	}
	return o.Results().Slice(GroupBounds(def.Results, i, o.NumResults(), sizes))
}

// Group returns the operand or result group with that name, and is empty if the op's definition has none.
func (o Op) Group(name string) Range {
	if def := o.Def(); def != nil {
		for i := range def.Operands {
			if def.Operands[i].Name == name {
				return o.OperandGroup(i)
			}
		}
		for i := range def.Results {
			if def.Results[i].Name == name {
				return o.ResultGroup(i)
			}
		}
	}
	return Range{}
}

// GroupBounds returns where group i lies among total values. Without sizes, the groups of variable length share alike.
func GroupBounds(groups []ods.Group, i, total int, sizes *Attr) (from, to int) {
	if sizes.IsKind(DenseArrayAttr) && sizes.Len() == len(groups) {
		for j := range i {
			from += int(sizes.IntAt(j))
		}
		to = from + int(sizes.IntAt(i))
	} else {
		variable, variableBefore := 0, 0
		for j := range groups {
			if groups[j].Arity != ods.Single {
				variable++
				if j < i {
					variableBefore++
				}
			}
		}
		share := max(0, total-len(groups)+variable) / max(1, variable)
		from = i + variableBefore*(share-1)
		to = from + share
		if groups[i].Arity == ods.Single {
			to = from + 1
		}
	}
	from = min(max(from, 0), total)
	return from, min(max(to, from), total)
}
