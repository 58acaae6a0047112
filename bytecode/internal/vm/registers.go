package vm

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// load runs an instruction for which code.IsLoad holds, other than a Join.
func (m *Machine) load(in []uint32) {
	switch to, from := code.Index(in[1]), code.Index(in[2]); in[0] {
	case code.Operand:
		m.values[to] = m.ops[from].Operand(int(in[3]))
	case code.ResultType:
		m.types[to] = m.ops[from].Result(int(in[3])).Type()
	case code.AllOperands:
		m.valueRanges[to].setView(m.ops[from].Operands())
	case code.AllResults:
		m.valueRanges[to].setView(m.ops[from].Results())
	case code.Slice:
		view := m.valueRanges[from].view
		m.valueRanges[to].setView(view.Slice(int(in[3]), view.Len()-int(in[4])))
	case code.FromEnd:
		view := m.valueRanges[from].view
		m.values[to] = view.At(view.Len() - 1 - int(in[3]))
	case code.TypeOf:
		m.types[to] = m.values[from].Type()
	case code.TypesOf:
		values, types := &m.valueRanges[from], m.typeRanges[to][:0]
		for i := range values.len() {
			types = append(types, values.at(i).Type())
		}
		m.typeRanges[to] = types
	case code.LoadType:
		m.types[to] = m.typeConstant(in[2])
	case code.LoadAttr:
		m.attrs[to] = m.attrConstant(in[2])
	case code.Freeze:
		m.valueRanges[to].slice()
	case code.Move:
		m.read(in[2], &m.moved)
		m.write(in[1], &m.moved)
	case code.Append:
		m.work += m.size(in[2])
		m.join(in[1], m.size(in[1]), in[2:3])
	case code.AppendAttr:
		m.cursors[in[1]].gathered = append(m.cursors[in[1]].gathered, m.attrs[from])
	case code.Array:
		m.attrs[to] = m.module.Array(m.cursors[in[2]].gathered...)
	case code.FirstUse:
		m.cursors[in[1]].use = m.firstUse(in[2])
	case code.StartLoop:
		m.cursors[in[1]] = cursor{}
	case code.StartCondition:
		m.cursors[in[1]].undecided = m.undecided
	case code.SaveRetry:
		m.cursors[in[1]].retry = in[2]
	}
}

// maxJoined limits the range that a tuple makes, which can double with each statement.
const maxJoined = 1 << 22

// joinWithinLimit runs the Join at pc, or else sets the error and returns false.
func (m *Machine) joinWithinLimit(pc uint32) bool {
	in := m.program.Code[pc:]
	parts, size := code.List(in, 0), 0
	for _, part := range parts {
		size += m.size(part)
	}
	if size > maxJoined {
		m.err = m.fault(pc, fmt.Errorf("this range would have %d elements, and the limit is %d", size, maxJoined))
		return false
	}
	m.join(in[1], 0, parts)
	return true
}

// join puts the parts in a range register, after as many of its elements as are kept.
func (m *Machine) join(r code.Reg, kept int, parts []code.Reg) {
	switch to := code.Index(r); code.KindOf(r) {
	case pattern.TypeRange:
		m.typeRanges[to] = m.appendTypes(m.typeRanges[to][:kept], parts)
	case pattern.ValueRange:
		m.valueRanges[to].setList(m.appendValues(m.valueRanges[to].list[:kept], parts))
	default:
		m.opBuffers[to] = appendParts(m.opBuffers[to][:kept], parts, m.ops, m.opRanges)
		m.opRanges[to] = m.opBuffers[to]
	}
}

func (m *Machine) appendTypes(types []*store.Type, parts []code.Reg) []*store.Type {
	return appendParts(types, parts, m.types, m.typeRanges)
}

func appendParts[T any](joined []T, parts []code.Reg, elements []T, ranges [][]T) []T {
	for _, r := range parts {
		if code.KindOf(r).IsRange() {
			joined = append(joined, ranges[code.Index(r)]...)
		} else {
			joined = append(joined, elements[code.Index(r)])
		}
	}
	return joined
}

func (m *Machine) appendValues(values []store.Value, parts []code.Reg) []store.Value {
	for _, r := range parts {
		switch i := code.Index(r); code.KindOf(r) {
		case pattern.Value:
			values = append(values, m.values[i])
		case pattern.Op:
			values = m.ops[i].Results().AppendTo(values)
		default:
			values = m.valueRanges[i].appendTo(values)
		}
	}
	return values
}

// setValues puts a group in a range register, or in a value register if it has exactly one value.
func (m *Machine) setValues(r code.Reg, group store.Range) bool {
	if code.KindOf(r) == pattern.ValueRange {
		m.valueRanges[code.Index(r)].setView(group)
		return true
	}
	if group.Len() == 1 {
		m.values[code.Index(r)] = group.At(0)
	}
	return group.Len() == 1
}

// size returns the number of elements in a range register, and 1 for any other.
func (m *Machine) size(r code.Reg) int {
	switch i := code.Index(r); code.KindOf(r) {
	case pattern.TypeRange:
		return len(m.typeRanges[i])
	case pattern.ValueRange:
		return m.valueRanges[i].len()
	case pattern.OpRange:
		return len(m.opRanges[i])
	}
	return 1
}

// first returns the value in a register, or the first of a range, or none.
func (m *Machine) first(r code.Reg) store.Value {
	if code.KindOf(r) == pattern.Value {
		return m.values[code.Index(r)]
	}
	if values := &m.valueRanges[code.Index(r)]; values.len() > 0 {
		return values.at(0)
	}
	return store.Value{}
}

func (m *Machine) same(a, b code.Reg) bool {
	i, j := code.Index(a), code.Index(b)
	switch code.KindOf(a) {
	case pattern.Value:
		return m.values[i].ID() == m.values[j].ID()
	case pattern.Type:
		return m.types[i] == m.types[j]
	case pattern.Attr:
		return m.attrs[i] == m.attrs[j]
	case pattern.Op:
		return m.ops[i] == m.ops[j]
	case pattern.ValueRange:
		return m.valueRanges[i].equal(&m.valueRanges[j])
	case pattern.TypeRange:
		return slices.Equal(m.typeRanges[i], m.typeRanges[j])
	case pattern.OpRange:
		return slices.Equal(m.opRanges[i], m.opRanges[j])
	case pattern.Region:
		return m.regions[i] == m.regions[j]
	}
	return m.blocks[i] == m.blocks[j]
}

func (m *Machine) read(r code.Reg, h *native.Handle) {
	h.Kind = code.KindOf(r)
	switch i := code.Index(r); h.Kind {
	case pattern.Attr:
		h.Attr = m.attrs[i]
	case pattern.Type:
		h.Type = m.types[i]
	case pattern.TypeRange:
		h.Types = m.typeRanges[i]
	case pattern.Value:
		h.Value = m.values[i]
	case pattern.ValueRange:
		h.Values = m.valueRanges[i].slice()
	case pattern.Op:
		h.Op = m.ops[i]
	case pattern.OpRange:
		h.Ops = m.opRanges[i]
	case pattern.Region:
		h.Region = m.regions[i]
	case pattern.Block:
		h.Block = m.blocks[i]
	}
}

func (m *Machine) write(r code.Reg, h *native.Handle) {
	switch i := code.Index(r); h.Kind {
	case pattern.Attr:
		m.attrs[i] = h.Attr
		m.growth.AddAttr(h.Attr)
	case pattern.Type:
		m.types[i] = h.Type
		m.growth.AddType(h.Type)
	case pattern.TypeRange:
		m.typeRanges[i] = append(m.typeRanges[i][:0], h.Types...)
	case pattern.Value:
		m.values[i] = h.Value
	case pattern.ValueRange:
		m.valueRanges[i].setList(append(m.valueRanges[i].list[:0], h.Values...))
	case pattern.Op:
		m.ops[i] = h.Op
	case pattern.OpRange:
		m.opRanges[i] = h.Ops
		if !h.Shared {
			m.opBuffers[i] = append(m.opBuffers[i][:0], h.Ops...)
			m.opRanges[i] = m.opBuffers[i]
		}
	case pattern.Region:
		m.regions[i] = h.Region
	case pattern.Block:
		m.blocks[i] = h.Block
	}
}
