package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

func (l *lowering) matchCount(list pattern.List, op *slot, exactly, atLeast code.Opcode) {
	singles, _ := list.Count()
	if singles == len(list.Entries) {
		l.emit(exactly, op.reg, uint32(singles))
	} else if singles > 0 {
		l.emit(atLeast, op.reg, uint32(singles))
	}
}

// matchList matches each entry of one of op's lists, whose single values have been counted.
func (l *lowering) matchList(op *pattern.Node, list pattern.List, swaps []int) {
	const usualLength = 8 // which then needs no allocation
	slots := make([]*slot, 0, usualLength)
	if singles, _ := list.Count(); list.ByGroup || len(list.Entries)-singles > 1 {
		slots = l.cut(list, l.slotOf(op))
	} else {
		rangeAt := slices.IndexFunc(list.Entries, func(n *pattern.Node) bool { return n.Kind.IsRange() })
		for i := range list.Entries {
			slots = append(slots, l.entry(list, l.slotOf(op), i, rangeAt))
		}
	}
	for _, i := range swaps {
		slots[i], slots[i+1] = l.eitherOrder(op, slots[i], slots[i+1])
	}
	for i, s := range slots {
		l.matchNode(list.Entries[i], s)
	}
}

// entry returns entry i of a list with one range, or none if rangeAt is negative. It needs no test, so it is loaded lazily.
func (l *lowering) entry(list pattern.List, op *slot, i, rangeAt int) *slot {
	single, all := code.Operand, code.AllOperands
	if list.OfResults {
		single, all = code.ResultType, code.AllResults
	}
	if rangeAt < 0 || i < rangeAt {
		return l.lazily(list.Entries[i].Kind, single, op, uint32(i))
	}
	values := l.lazily(pattern.ValueRange, all, op)
	after := uint32(len(list.Entries) - 1 - i)
	if i > rangeAt {
		values = l.lazily(pattern.Value, code.FromEnd, values, after)
	} else if len(list.Entries) > 1 {
		values = l.lazily(pattern.ValueRange, code.Slice, values, uint32(i), after)
	}
	if list.OfResults {
		return l.typeOf(values)
	}
	return values
}

// cut returns the entries of any list.
func (l *lowering) cut(list pattern.List, op *slot) []*slot {
	words := []uint32{code.Cut, l.reg(op), l.list(list), uint32(len(list.Entries))}
	parts := make([]*slot, len(list.Entries))
	for i, entry := range list.Entries {
		parts[i] = l.output(valuesFor(entry.Kind))
		parts[i].isView = entry.Kind.IsRange()
		words = append(words, parts[i].reg)
		if list.OfResults {
			parts[i] = l.typeOf(parts[i])
		}
	}
	l.emit(words...)
	return parts
}
