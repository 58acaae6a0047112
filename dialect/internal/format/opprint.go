package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opView sees an op as its format does.
type opView struct {
	*opFormat
	op    store.Op
	built *built
	// wantsBrace is set, while fitting, after an absent region or attribute that a "{" would be taken for.
	wantsBrace bool
}

func (f *opFormat) view(op store.Op) opView {
	return opView{opFormat: f, op: op, built: builtFor(op.Context(), op.Name(), f)}
}

func (v *opView) values(part int) store.Range {
	numOperands := len(v.def.Operands)
	switch {
	case part == v.allOperands:
		return v.op.Operands()
	case part == v.allResults:
		return v.op.Results()
	case v.isFixed && part < numOperands:
		return v.op.Operands().Slice(part, part+1)
	case v.isFixed:
		return v.op.Results().Slice(part-numOperands, part-numOperands+1)
	case part < numOperands:
		return v.op.OperandGroup(part)
	}
	return v.op.ResultGroup(part - numOperands)
}

func (v *opView) attr(index int) *store.Attr {
	attr := &v.def.Attrs[index]
	if value := v.op.Attrs().Get(attr.Name); value != nil || attr.Optional {
		return value
	}
	return v.built.defaults[index]
}

func (v *opView) regionBounds(index int) (from, to int) {
	if v.isRegionList(index) {
		return max(index, 0), v.op.NumRegions()
	}
	return index, index + 1
}

func (v *opView) successorBounds(index int) (from, to int) {
	if v.isSuccessorList(index) {
		return max(index, 0), v.op.NumSuccessors()
	}
	return index, index + 1
}

// hasAny reports whether the op holds something in any of the pieces that reading would not give it anyway.
func (v *opView) hasAny(refs []ref) bool {
	for i := range refs {
		if v.has(&refs[i]) {
			return true
		}
	}
	return false
}

func (v *opView) has(r *ref) bool {
	if r.borrowed {
		return false
	}
	switch r.kind {
	case operandsRef, typesRef:
		return v.values(r.index).Len() > 0
	case attrRef:
		value := v.attr(r.index)
		return value != nil && value != v.built.defaults[r.index]
	case regionsRef:
		from, to := v.regionBounds(r.index)
		return from < to && (v.isRegionList(r.index) || !v.op.Region(from).IsEmpty())
	case successorsRef:
		from, to := v.successorBounds(r.index)
		return from < to
	case attrDictRef:
		var few [16]string
		elided := v.appendElided(few[:0])
		return slices.ContainsFunc(v.op.Attrs().Entries, func(e store.NamedAttr) bool { return !slices.Contains(elided, e.Name) })
	}
	return false
}

// taken returns the branch of a group that expresses the op.
func (v *opView) taken(group *step) *branch {
	if v.hasAny(group.anchors) != group.inverted {
		return &group.branches[0]
	}
	return &group.branches[1]
}

func (f *opFormat) print(w *syntax.Writer, op store.Op) {
	v := f.view(op)
	v.write(w, f.steps)
}

func (v *opView) write(w *syntax.Writer, steps []step) {
	for i := range steps {
		s := &steps[i]
		if s.kind == attrStep && v.attr(s.refs[0].index) == nil {
			continue
		}
		w.Buf = append(w.Buf, s.lead...)
		switch s.kind {
		case operandsStep, typesStep:
			v.writePart(w, s)
		case attrDictStep:
			v.writeAttrDict(w, s)
		case attrStep:
			v.writeAttr(w, s)
		case groupStep:
			v.write(w, v.taken(s).steps)
		case oilistStep:
			for _, clause := range s.branches {
				v.write(w, clause.steps)
			}
		case functionTypeStep:
			v.writeFunctionType(w, s)
		case sameTypeStep:
			w.Type(v.commonType(s))
		case customStep:
			v.writeCustom(w, s)
		case propDictStep:
			v.writePropDict(w)
		case regionsStep:
			from, to := v.regionBounds(s.refs[0].index)
			w.List(to-from, func(i int) { v.writeRegion(w, from+i, s.optional) })
		case successorsStep:
			from, to := v.successorBounds(s.refs[0].index)
			w.List(to-from, func(i int) { w.Successor(v.op.Successor(from + i)) })
		case affineStep:
			builtin.WriteAffineOperands(w, v.attr(s.refs[0].index).Map, v.values(s.refs[1].index))
		case blockArgsStep:
			v.writeBlockArgs(w, s)
		case newlineStep:
			w.Newline()
		}
	}
}

func (v *opView) writePart(w *syntax.Writer, s *step) {
	part := s.refs[0].index
	values, write := v.values(part), (*syntax.Writer).Values
	if s.kind == typesStep {
		write = (*syntax.Writer).TypesOf
	}
	switch arity := v.arity(part); {
	case arity == ods.Single && s.kind == typesStep:
		s.class.writeType(w, values.At(0).Type())
	case arity == ods.Single:
		w.Value(values.At(0))
	case arity == ods.VariadicOfVariadic:
		sizes := v.innerSizes(part)
		w.List(len(sizes), func(i int) {
			w.Byte('(')
			write(w, values.Slice(0, sizes[i]))
			w.Byte(')')
			values = values.From(sizes[i])
		})
	default:
		write(w, values)
	}
}

func (v *opView) writeFunctionType(w *syntax.Writer, s *step) {
	last := len(s.refs) - 1
	results := v.values(s.refs[last].index)
	if last == 1 {
		w.FunctionalType(v.values(s.refs[0].index), results)
		return
	}
	var inputs []*store.Type
	for _, r := range s.refs[:last] {
		inputs = v.values(r.index).AppendTypes(inputs)
	}
	w.FunctionType(inputs, results.Types())
}

// commonType returns the type of all the values that a step refers to, or nil if there is not just one.
func (v *opView) commonType(s *step) (common *store.Type) {
	for _, r := range s.refs {
		for _, value := range v.values(r.index).All() {
			if common != nil && value.Type() != common {
				return nil
			}
			common = value.Type()
		}
	}
	return common
}

func (v *opView) writeAttr(w *syntax.Writer, s *step) {
	index := s.refs[0].index
	attr, value := &v.def.Attrs[index], v.attr(index)
	switch {
	case attr.Keyword != "":
		w.Text(attr.Keyword, "<")
		WriteEnum(w, attr.Enum, heldEnum(attr.Enum, value))
		w.Byte('>')
	case isBareEnum(attr) && attr.Property:
		WriteEnum(w, attr.Enum, heldEnum(attr.Enum, value))
	case isBareEnum(attr):
		writeEnumAttr(w, attr.Enum, heldEnum(attr.Enum, value))
	case attr.Kind == ods.AttrSymbolName:
		w.SymbolName(value.Text)
	case attr.Kind == ods.AttrMaybe && value.Len() == 0:
		w.Text("none")
	case attr.Kind == ods.AttrMaybe:
		w.AttrEliding(value.Elems[0], syntax.ElideAlways)
	case attr.Property && attr.Kind == ods.AttrUnit && value.Kind != store.UnitAttr:
		w.Text("unit_absent")
	case v.built.valueTypes[index] != nil:
		w.AttrEliding(value, syntax.ElideAlways)
	default:
		s.class.writeAttr(w, value)
	}
}

// heldEnum returns the value in an integer, or in a dialect's attribute around one.
func heldEnum(enum *ods.Enum, a *store.Attr) uint64 {
	if a.Kind == store.DialectAttr && len(a.Elems) == 1 && a.Elems[0] != nil {
		a = a.Elems[0]
	}
	return enumValue(enum, a.Int)
}

// appendElided appends the names of the op's attributes that its dictionaries leave out.
func (v *opView) appendElided(names []string) []string {
	names = append(names, v.elided...)
	for _, index := range v.defaulted {
		if v.attr(index) == v.built.defaults[index] {
			names = append(names, v.def.Attrs[index].Name)
		}
	}
	return names
}

func (v *opView) writeAttrDict(w *syntax.Writer, s *step) {
	entries := v.op.Attrs().Entries
	if len(entries) == 0 {
		return
	}
	if v.hasPropDict {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e store.NamedAttr) bool { return v.def.IsInherent(e.Name) })
	}
	lead := " "
	if s.text != "" {
		lead = " attributes "
	}
	var few [16]string
	w.OptionalEntries(lead, entries, v.appendElided(few[:0])...)
}

func (v *opView) writePropDict(w *syntax.Writer) {
	elided := v.appendElided(nil)
	entries := slices.DeleteFunc(slices.Clone(v.op.Attrs().Entries), func(e store.NamedAttr) bool {
		return !v.def.IsInherent(e.Name) || slices.Contains(elided, e.Name)
	})
	if len(entries) > 0 {
		w.Byte('<')
		w.Entries(entries)
		w.Byte('>')
	}
}

func (v *opView) writeRegion(w *syntax.Writer, index int, optional bool) {
	region := v.op.Region(index)
	var style syntax.RegionStyle
	if index < len(v.argsOf) && v.argsOf[index] >= 0 {
		style |= syntax.HideEntryArgs
	}
	if optional || !v.givesBlocks() { // upstream gives no block to a region that opens an optional group
		style |= syntax.LabelEmptyEntry
	}
	if v.def.ImplicitTerminator != "" && region.HasOneBlock() {
		last := region.Entry().Last()
		if last.Is(v.def.ImplicitTerminator) && last.NumOperands()+last.NumResults()+len(last.Attrs().Entries) == 0 {
			style |= syntax.HideTerminators
		}
	}
	w.Region(region, style)
}

func (v *opView) writeBlockArgs(w *syntax.Writer, s *step) {
	initial, entry := v.values(s.refs[0].index), v.op.Region(s.refs[1].index).Entry()
	w.List(initial.Len(), func(i int) {
		w.Value(entry.Arg(i))
		w.ArgLoc(entry.Arg(i))
		w.Text(" = ")
		w.Value(initial.At(i))
	})
}
