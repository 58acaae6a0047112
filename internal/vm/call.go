package vm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// test runs the Test at pc, and returns its outcome and its length.
func (m *Machine) test(pc uint32) (holds bool, length uint32) {
	in := m.program.Code[pc:]
	args, rest := list(in[3:], 1)
	results, _ := list(rest, 1)
	ok, err := m.invoke(m.program.Natives[in[1]], nil, args, results)
	if err != nil {
		m.err = m.fault(pc, err)
	}
	return ok != (in[2] == 1), uint32(6 + len(args) + len(results))
}

// callNative runs a Call, and returns its length.
func (m *Machine) callNative(in []uint32) (length int, err error) {
	n := m.program.Natives[in[1]]
	args, rest := list(in[2:], 1)
	results, _ := list(rest, 1)
	ok, err := m.invoke(n, &m.builder, args, results)
	if err == nil && !ok {
		if err = fmt.Errorf("%s failed", n.Mention()); m.call.Reason() != "" {
			err = fmt.Errorf("%w: %s", err, m.call.Reason())
		}
	}
	return 4 + len(args) + len(results), err
}

func (m *Machine) invoke(n *native.Native, b *native.Builder, args, results []code.Reg) (bool, error) {
	m.call.Prepare(n, b)
	for i, r := range args {
		m.read(r, m.call.Arg(i))
	}
	ok, err := m.call.Invoke()
	if ok {
		for i, r := range results {
			m.write(r, m.call.Result(i))
		}
	}
	return ok, err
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
		m.growth.addAttr(h.Attr)
	case pattern.Type:
		m.types[i] = h.Type
		m.growth.addType(h.Type)
	case pattern.TypeRange:
		m.typeRanges[i] = append(m.typeRanges[i][:0], h.Types...)
	case pattern.Value:
		m.values[i] = h.Value
	case pattern.ValueRange:
		m.valueRanges[i].setList(append(m.valueRanges[i].list[:0], h.Values...))
	case pattern.Op:
		m.ops[i] = h.Op
	case pattern.OpRange:
		m.opRanges[i] = append(m.opRanges[i][:0], h.Ops...)
	case pattern.Region:
		m.regions[i] = h.Region
	case pattern.Block:
		m.blocks[i] = h.Block
	}
}
