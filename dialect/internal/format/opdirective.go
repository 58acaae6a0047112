package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A slotList holds the arguments of a directive, and is used again for the next.
type slotList struct{ slots []*syntax.Slot }

func (f *opFormat) takeSlots(n int) *slotList {
	list, _ := f.slots.Get().(*slotList)
	if list == nil {
		list = &slotList{}
	}
	for len(list.slots) < n {
		list.slots = append(list.slots, &syntax.Slot{})
	}
	return list
}

func (f *opFormat) returnSlots(list *slotList) {
	for _, slot := range list.slots {
		*slot = syntax.Slot{}
	}
	f.slots.Put(list)
}

func (p *opReader) custom(s *step, parts []part) {
	list := p.takeSlots(len(s.refs))
	for i, r := range s.refs {
		list.slots[i].Text = r.text
		if r.borrowed {
			p.lend(r, list.slots[i], parts)
		}
	}
	s.code.Parse(p.r, list.slots[:len(s.refs)])
	for i, r := range s.refs {
		if !r.borrowed {
			p.collect(r, list.slots[i], parts)
		}
	}
	p.returnSlots(list)
}

// lend fills a slot with what has been read so far.
func (p *opReader) lend(r ref, slot *syntax.Slot, parts []part) {
	switch r.kind {
	case operandsRef:
		slot.Operands = parts[r.index].operands
		if parts[r.index].rare != nil {
			slot.Sizes = parts[r.index].rare.sizes
		}
	case typesRef:
		slot.Types = parts[r.index].types.slice()
	case attrRef:
		slot.Attr = p.s.Get(p.def.Attrs[r.index].Name)
	case attrDictRef:
		slot.Entries = slices.Clone(p.s.Attrs)
	case regionsRef:
		slot.Regions = slices.Clone(chosen(p.s.Regions, r.index, p.isRegionList(r.index)))
	case successorsRef:
		slot.Successors = slices.Clone(chosen(p.s.Successors, r.index, p.isSuccessorList(r.index)))
	}
}

func chosen[T any](all []T, index int, isList bool) []T {
	if isList {
		return all[max(index, 0):]
	}
	return all[index : index+1]
}

// collect takes what a directive has read into a slot.
func (p *opReader) collect(r ref, slot *syntax.Slot, parts []part) {
	switch r.kind {
	case operandsRef:
		parts[r.index].operands = slot.Operands
		if slot.Sizes != nil {
			parts[r.index].rare = &rarePart{sizes: slot.Sizes}
		}
	case typesRef:
		parts[r.index].types = typeList{list: slot.Types}
	case attrRef:
		if slot.Attr != nil {
			p.s.Set(p.def.Attrs[r.index].Name, slot.Attr)
		}
	case attrDictRef:
		p.s.Attrs = append(p.s.Attrs, slot.Entries...)
	case regionsRef:
		for i, region := range slot.Regions {
			p.s.Regions = setAt(p.s.Regions, max(r.index, 0)+i, region)
		}
	case successorsRef:
		for i, successor := range slot.Successors {
			p.s.Successors = setAt(p.s.Successors, max(r.index, 0)+i, successor)
		}
	}
}

func (v *opView) fitsCustom(s *step) bool {
	for _, r := range s.refs {
		if r.kind == attrRef && v.attr(r.index) == nil && !v.def.Attrs[r.index].Optional && v.def.Attrs[r.index].Default == nil {
			return false
		}
	}
	if s.code.Fits == nil {
		return true
	}
	list := v.showAll(s)
	defer v.returnSlots(list)
	return s.code.Fits(list.slots[:len(s.refs)])
}

func (v *opView) showAll(s *step) *slotList {
	list := v.takeSlots(len(s.refs))
	for i, r := range s.refs {
		v.show(r, list.slots[i])
	}
	return list
}

func (v *opView) writeCustom(w *syntax.Writer, s *step) {
	list := v.showAll(s)
	s.code.Print(w, v.op, list.slots[:len(s.refs)])
	v.returnSlots(list)
}

// show fills a slot from the op.
func (v *opView) show(r ref, slot *syntax.Slot) {
	switch r.kind {
	case operandsRef, typesRef:
		slot.Values = v.values(r.index)
		if r.kind == typesRef {
			slot.Types = slot.Values.Types()
		}
		if v.arity(r.index) == ods.VariadicOfVariadic {
			slot.Sizes = v.innerSizes(r.index)
		}
	case attrRef:
		slot.Attr = v.attr(r.index)
	case attrDictRef:
		slot.Entries = v.op.Attrs().Entries
	case regionsRef:
		for i, end := v.regionBounds(r.index); i < end; i++ {
			slot.Regions = append(slot.Regions, v.op.Region(i))
		}
	case successorsRef:
		for i, end := v.successorBounds(r.index); i < end; i++ {
			slot.Successors = append(slot.Successors, v.op.Successor(i))
		}
	case textRef:
		slot.Text = r.text
	}
}

// innerSizes returns how a variadic of variadics is split.
func (v *opView) innerSizes(part int) []int {
	segments := v.op.Attr(v.groups[part].SegmentsAttr)
	if !segments.IsKind(store.DenseArrayAttr) {
		return nil
	}
	sizes := make([]int, segments.Len())
	for i := range sizes {
		sizes[i] = int(segments.IntAt(i))
	}
	return sizes
}
