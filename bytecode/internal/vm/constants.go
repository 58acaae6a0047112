package vm

import (
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// parse interns a constant. It fails only in a module with other dialects than the program was compiled for,
// and then gives a harmless stand-in until the caller sees the error.
func (m *Machine) parse(kind pattern.Kind, constant code.Literal) literal.Value {
	value, fault := literal.Parse(m.module, kind, constant.Text, constant.Span)
	if fault != nil {
		m.err, value.Type, value.Attr = fault, m.module.None, m.module.Unit
	}
	return value
}

func (m *Machine) typeConstant(k uint32) *store.Type {
	if m.typeConstants[k] == nil {
		m.typeConstants[k] = m.parse(pattern.Type, m.program.Types[k]).Type
	}
	return m.typeConstants[k]
}

func (m *Machine) attrConstant(k uint32) *store.Attr {
	if m.attrConstants[k] == nil {
		m.attrConstants[k] = m.parse(pattern.Attr, m.program.Attrs[k]).Attr
	}
	return m.attrConstants[k]
}

func (m *Machine) opName(k uint32) *store.OpName {
	if m.opNames[k] == nil {
		m.opNames[k] = m.module.OpName(m.program.Names[k])
	}
	return m.opNames[k]
}

// nameIndex returns the place of an op's name in the program's names, or 0.
func (m *Machine) nameIndex(op store.Op) uint32 {
	index := m.nameIndexes.At(op.NameID())
	if *index == 0 {
		*index = 1 + m.program.NameIndex[op.Name().Text]
	}
	return *index - 1
}

// A switchCase is a switch on types or attributes, and the ID of one of its constants.
// An ID of 0 stands for the default, and shows that the cases have been entered.
type switchCase struct{ pc, id uint32 }

// switchTarget returns where the switch at pc jumps for the type or attribute with that ID.
func (m *Machine) switchTarget(pc, id uint32) uint32 {
	if target, ok := m.cases[switchCase{pc, id}]; ok {
		return target
	}
	if target, ok := m.cases[switchCase{pc, 0}]; ok {
		return target
	}
	if m.cases == nil {
		m.cases = map[switchCase]uint32{}
	}
	in := m.program.Code[pc:]
	m.cases[switchCase{pc, 0}] = in[code.Length(in)-1]
	for cases := code.List(in, 0); len(cases) > 0; cases = cases[2:] {
		if in[0] == code.SwitchType {
			m.cases[switchCase{pc, m.typeConstant(cases[0]).ID()}] = cases[1]
		} else {
			m.cases[switchCase{pc, m.attrConstant(cases[0]).ID()}] = cases[1]
		}
	}
	return m.switchTarget(pc, id)
}
