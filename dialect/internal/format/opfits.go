package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// fits reports whether reading what the format prints would give the op back.
func (f *opFormat) fits(op store.Op) bool {
	v := f.view(op)
	return op.Props() == nil && v.fitsCounts() && !v.hasAny(f.hidden) && v.fitsSteps(f.steps) && v.fitsDerivations()
}

func (v *opView) fitsCounts() bool {
	def, op := v.def, v.op
	regions, successors := len(def.Regions), len(def.Successors)
	if !fitsCount(op.NumRegions(), regions, regions > 0 && def.Regions[regions-1].Variadic) ||
		!fitsCount(op.NumSuccessors(), successors, successors > 0 && def.Successors[successors-1].Variadic) {
		return false
	}
	if v.isFixed {
		return op.NumOperands() == len(def.Operands) && op.NumResults() == len(def.Results)
	}
	for i := range def.Operands {
		if def.Operands[i].Arity == ods.VariadicOfVariadic && !addsUpTo(v.innerSizes(i), v.values(i).Len()) {
			return false
		}
	}
	return v.fitsGroups(def.Operands, op.NumOperands(), ods.AttrSizedOperandSegments, ods.OperandSegmentSizes) &&
		v.fitsGroups(def.Results, op.NumResults(), ods.AttrSizedResultSegments, ods.ResultSegmentSizes)
}

func fitsCount(count, declared int, lastIsVariadic bool) bool {
	return count == declared || lastIsVariadic && count >= declared-1
}

func addsUpTo(sizes []int, total int) bool {
	for _, size := range sizes {
		total -= size
		if size < 0 {
			return false
		}
	}
	return total == 0
}

func (v *opView) fitsGroups(groups []ods.Group, count int, sized ods.Traits, sizesName string) bool {
	if !v.def.Traits.Has(sized) {
		return fitsGroups(groups, count, nil)
	}
	sizes := v.op.Attr(sizesName)
	return sizes != nil && fitsGroups(groups, count, sizes)
}

func (v *opView) fitsBranch(b *branch) bool { return !v.hasAny(b.hidden) && v.fitsSteps(b.steps) }

func (v *opView) fitsSteps(steps []step) bool {
	for i := range steps {
		s := &steps[i]
		if v.wantsBrace && !v.fitsAfterAbsentPart(s) || s.kind > newlineStep && !v.fitsStep(s) {
			return false
		}
	}
	return true
}

// fitsAfterAbsentPart reports false if the step writes a dictionary that would be read as that region or attribute.
func (v *opView) fitsAfterAbsentPart(s *step) bool {
	if s.kind == groupStep || s.kind == oilistStep || s.kind != literalStep && !v.hasAny(s.refs) {
		return true
	}
	v.wantsBrace = false
	return s.kind != attrDictStep || s.text != ""
}

func (v *opView) fitsStep(s *step) bool {
	switch s.kind {
	case typesStep:
		// The parser that mlir-tblgen generates takes no empty list of types.
		return v.arity(s.refs[0].index) != ods.Variadic || v.def.SyntaxInCpp || v.hasAny(s.refs)
	case attrStep:
		return v.fitsAttr(s)
	case groupStep:
		return v.fitsGroup(s)
	case oilistStep:
		return !slices.ContainsFunc(s.branches, func(clause branch) bool { return !v.fitsSteps(clause.steps) })
	case flagStep:
		return v.attr(s.refs[0].index).IsKind(store.UnitAttr)
	case customStep:
		return v.fitsCustom(s)
	case sameTypeStep:
		return v.fitsSameType(s)
	case affineStep:
		m := v.attr(s.refs[0].index)
		return m.IsKind(store.AffineMapAttr) && m.Map.Dims+m.Map.Symbols == v.values(s.refs[1].index).Len()
	case blockArgsStep:
		initial, entry := v.values(s.refs[0].index), v.op.Region(s.refs[1].index).Entry()
		return !entry.Exists() && initial.Len() == 0 || entry.Exists() && slices.Equal(entry.Args().Types(), initial.Types())
	case regionsStep:
		v.wantsBrace = v.isRegionList(s.refs[0].index) && !v.hasAny(s.refs)
		return v.fitsRegions(s.refs[0].index)
	}
	return true
}

func (v *opView) fitsGroup(s *step) bool {
	first, taken := &s.branches[0], v.taken(s)
	if taken != first && v.opens(s, "{") {
		v.wantsBrace = true
	}
	if !v.fitsBranch(taken) {
		return false
	}
	if taken != first {
		return true
	}
	// An opening step that writes nothing would send the parser down the other branch.
	switch opener := &taken.steps[taken.opener()]; opener.kind {
	case operandsStep, typesStep:
		return v.hasAny(opener.refs)
	case attrStep:
		return v.attr(opener.refs[0].index) != nil
	}
	return true
}

func (v *opView) fitsAttr(s *step) bool {
	index := s.refs[0].index
	attr, value := &v.def.Attrs[index], v.attr(index)
	switch t := v.built.valueTypes[index]; {
	case value == nil:
		return s.optional && attr.Optional
	case isBareEnum(attr):
		_, isCase := attr.Enum.Text(heldEnum(attr.Enum, value))
		return isCase && (value.Kind == store.IntegerAttr && (t == nil || value.Type == t) || attr.Property && value.Kind == store.DialectAttr)
	case attr.Kind == ods.AttrSymbolName:
		return value.Kind == store.StringAttr && value.Type == v.op.Context().None
	case attr.Kind == ods.AttrMaybe:
		return value.Kind == store.ArrayAttr && (value.Len() == 0 || value.Len() == 1 && value.Elems[0].Type == t)
	case t != nil:
		return value.Type == nil || value.Type == t
	case s.class.stripped && value.Type != nil && value.Type != v.op.Context().None && value.Is(s.class.name):
		return !slices.ContainsFunc(value.Def().Params, func(p ods.Param) bool { return p.Kind == ods.ParamSelfType })
	}
	return true
}

func (v *opView) fitsSameType(s *step) bool {
	if t := v.commonType(s); t == nil || t.Kind == store.FunctionType {
		return false
	}
	// One type gives one result, or as many as there are names if the op has no other group.
	for _, r := range s.refs {
		for i := range v.def.Results {
			part := len(v.def.Operands) + i
			if count := v.values(part).Len(); (r.index == part || r.index == v.allResults) && count != 1 && (count == 0 || len(v.def.Results) > 1) {
				return false
			}
		}
	}
	return true
}

// fitsRegions reports false for a region that would gain a block by being read.
func (v *opView) fitsRegions(index int) bool {
	if !v.givesBlocks() {
		return true
	}
	for i, end := v.regionBounds(index); i < end; i++ {
		if v.op.Region(i).IsEmpty() {
			return false
		}
	}
	return true
}
