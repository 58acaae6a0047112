package format

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// finish works out the types that were not written, and moves the parts to the state.
func (p *opReader) finish(parts []part) {
	if p.readsAllOperands || p.readsAllOperandTypes || p.readsAllResultTypes {
		p.distribute(parts)
	}
	for i := range p.derivations {
		d := &p.derivations[i]
		parts[d.part].types = p.derive(d, parts)
	}
	for i := range p.def.Operands {
		p.addOperands(i, &parts[i])
	}
	if !p.isFixed {
		p.setSizes(parts)
	}
	if p.infer != nil {
		p.inferResults()
	} else {
		for i := len(p.def.Operands); i < len(p.groups); i++ {
			p.addResults(i, parts[i].types)
		}
	}
	for i, region := range p.s.Regions {
		if !region.Exists() {
			p.s.Regions[i] = p.r.Editor.NewRegion()
		}
	}
	for i, successor := range p.s.Successors {
		if !successor.Exists() {
			p.r.FailAtf(p.s.At, "'%s' needs its successor '%s'", p.def.Name, p.def.Successors[i].Name)
		}
	}
}

// distribute shares out, among the groups, what was read for all operands or all results.
func (p *opReader) distribute(parts []part) {
	numOperands := len(p.def.Operands)
	if all := parts[p.allOperands].operands; p.readsAllOperands {
		p.checkCount(p.def.Operands, len(all), ods.OperandSegmentSizes, "operands")
		for i := range numOperands {
			from, to := store.GroupBounds(p.def.Operands, i, len(all), p.s.Get(ods.OperandSegmentSizes))
			parts[i].operands = all[from:to]
		}
	}
	if types := parts[p.allOperands].types; p.readsAllOperandTypes {
		count := 0
		for i := range numOperands {
			from := count
			count += len(parts[i].operands)
			parts[i].types = typeList{types.each, types.list[min(from, len(types.list)):min(count, len(types.list))]}
		}
		if types.each == nil && count != len(types.list) {
			p.r.FailAtf(p.s.At, "expected %d operand types, one for each operand, but found %d", count, len(types.list))
		}
	}
	if types := parts[p.allResults].types; p.readsAllResultTypes {
		if types.each == nil {
			p.checkCount(p.def.Results, len(types.list), ods.ResultSegmentSizes, "result types")
		}
		for i := range p.def.Results {
			from, to := store.GroupBounds(p.def.Results, i, len(types.list), p.s.Get(ods.ResultSegmentSizes))
			parts[numOperands+i].types = typeList{types.each, types.list[from:to]}
		}
	}
}

func (p *opReader) checkCount(groups []ods.Group, count int, sizesName, what string) {
	var sizes *store.Attr
	if p.def.IsInherent(sizesName) {
		sizes = p.s.Get(sizesName)
		if sizes == nil {
			p.r.FailAtf(p.s.At, "'%s' needs the attribute '%s'", p.def.Name, sizesName)
		}
	}
	switch {
	case fitsGroups(groups, count, sizes):
	case ods.AllSingle(groups):
		p.r.FailAtf(p.s.At, "'%s' takes %d %s, but has %d", p.def.Name, len(groups), what, count)
	default:
		p.r.FailAtf(p.s.At, "'%s' has %d %s, which do not fit its definition", p.def.Name, count, what)
	}
}

// fitsGroups reports whether count values can be shared out among the groups. sizes may be nil.
func fitsGroups(groups []ods.Group, count int, sizes *store.Attr) bool {
	if sizes != nil && (sizes.Kind != store.DenseArrayAttr || sizes.Len() != len(groups)) {
		return false
	}
	total := 0
	for i := range groups {
		from, to := store.GroupBounds(groups, i, count, sizes)
		if !fitsArity(groups[i].Arity, to-from) || sizes != nil && sizes.IntAt(i) != int64(to-from) {
			return false
		}
		total += to - from
	}
	return total == count
}

func fitsArity(arity ods.Arity, count int) bool {
	return count == 1 || arity >= ods.Variadic || arity == ods.Optional && count == 0
}

func (p *opReader) addOperands(index int, from *part) {
	if !fitsArity(p.groups[index].Arity, len(from.operands)) {
		p.r.FailAtf(p.s.At, "'%s' takes one operand as '%s', but has %d", p.def.Name, p.groups[index].Name, len(from.operands))
	}
	switch {
	case from.types.each != nil:
		p.s.AddAs(from.types.each, from.operands...)
	case len(from.types.list) == 0 && !p.writesTypes[index]:
		p.s.Add(from.operands...)
	default:
		p.s.Add(p.r.SetTypes(from.operands, from.types.list)...)
	}
}

func (p *opReader) resultCount(index int, types typeList) int {
	switch {
	case types.each == nil:
		return len(types.list)
	case p.groups[index].Arity >= ods.Variadic && len(p.def.Results) == 1 && p.writesTypes[index]:
		return max(1, p.s.NumNames) // same(...) does not say how many there are
	}
	return 1
}

func (p *opReader) addResults(index int, types typeList) {
	count := p.resultCount(index, types)
	if !fitsArity(p.groups[index].Arity, count) {
		p.r.FailAtf(p.s.At, "'%s' takes one type for its result '%s', but has %d", p.def.Name, p.groups[index].Name, count)
	}
	if types.each == nil {
		p.s.AddResults(types.list...)
		return
	}
	for range count {
		p.s.AddResults(types.each)
	}
}

// setSizes records how many values each group holds.
func (p *opReader) setSizes(parts []part) {
	var few [16]int
	sizes, numOperands := few[:0], len(p.def.Operands)
	for i := range p.groups {
		if i >= numOperands {
			sizes = append(sizes, p.resultCount(i, parts[i].types))
			continue
		}
		sizes = append(sizes, len(parts[i].operands))
		if p.groups[i].Arity == ods.VariadicOfVariadic && !p.readsAllOperands {
			var inner []int
			if parts[i].rare != nil {
				inner = parts[i].rare.sizes
			}
			p.setSegments(p.groups[i].SegmentsAttr, inner)
		}
	}
	if !p.readsAllOperands {
		p.recordSizes(p.def.Operands, sizes[:numOperands], ods.OperandSegmentSizes)
	}
	if !p.readsAllResultTypes && p.infer == nil {
		p.recordSizes(p.def.Results, sizes[numOperands:], ods.ResultSegmentSizes)
	}
}

func (p *opReader) recordSizes(groups []ods.Group, sizes []int, name string) {
	if len(groups) < 2 && !p.def.Traits.Has(ods.AttrSizedOperandSegments|ods.AttrSizedResultSegments) {
		return
	}
	if p.def.IsInherent(name) {
		p.setSegments(name, sizes)
		return
	}
	first := -1
	for i := range groups {
		switch {
		case groups[i].Arity == ods.Single:
		case first < 0:
			first = i
		case sizes[i] != sizes[first]:
			p.r.FailAtf(p.s.At, "'%s' needs as many '%s' as '%s', but has %d and %d", p.def.Name, groups[i].Name, groups[first].Name, sizes[i], sizes[first])
		}
	}
}

func (p *opReader) setSegments(name string, sizes []int) {
	values := make([]int64, 0, 16)
	for _, size := range sizes {
		values = append(values, int64(size))
	}
	p.s.Set(name, p.r.Ctx.IntArray(p.r.Ctx.I32, values...))
}

func (p *opReader) inferResults() {
	attrs := make([]store.NamedAttr, 0, len(p.def.Attrs)+len(p.s.Attrs))
	for i, value := range p.built.defaults {
		if !p.def.Attrs[i].Optional {
			attrs = append(attrs, store.NamedAttr{Name: p.def.Attrs[i].Name, Value: value})
		}
	}
	types, err := p.infer(p.r.Ctx, p.definedTypes(p.s.Operands), p.r.Ctx.Dict(append(attrs, p.s.Attrs...)))
	if err != nil {
		p.r.FailAtf(p.s.At, "cannot infer the result types of '%s': %v", p.def.Name, err)
	}
	p.s.AddResults(types...)
}

// definedTypes returns the types of the operands: as written, or else as their definitions say.
func (p *opReader) definedTypes(operands []syntax.Operand) []*store.Type {
	types := make([]*store.Type, len(operands))
	for i, operand := range operands {
		types[i] = operand.Type
		if types[i] == nil {
			types[i] = p.r.TypeOf(operand)
		}
		if types[i] == nil {
			p.r.FailAtf(operand.At, "the type of '%s' is needed here, but it is not written and the value is not yet defined", operand.Name)
		}
	}
	return types
}
