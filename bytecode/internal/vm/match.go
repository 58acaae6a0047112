package vm

import (
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// usersPerCheck is how many users a search visits between two looks at the context.
const usersPerCheck = 1 << 14

// MayMatch reports whether some pattern has a root of op's name.
func (m *Machine) MayMatch(op store.Op) bool { return m.program.Entries[m.nameIndex(op)] != 0 }

// Match returns the best variant that matches op, or nil. The registers then hold what Rewrite needs.
// After an error the machine is of no further use.
func (m *Machine) Match(op store.Op) (*compiled.Variant, error) {
	pc := m.program.Entries[m.nameIndex(op)]
	if pc == 0 || op.Has(store.Opaque) {
		return nil, nil
	}
	m.root, m.ops[0] = op, op
	variant := m.match(pc)
	if m.err != nil {
		return nil, m.err
	}
	return variant, nil
}

// Matched returns the ops of the match that Match has just made, until the machine runs again.
func (m *Machine) Matched(variant *compiled.Variant) []store.Op { return m.ops[:variant.NumOps] }

func (m *Machine) match(pc uint32) *compiled.Variant {
	words, ops, values := m.program.Code, m.ops, m.values
	for pc != 0 {
		// A test sets holds and its length; its last word is the jump.
		var holds bool
		var length uint32
		in := words[pc:]
		switch a := code.Index(in[1]); in[0] {
		case code.Operand:
			values[a] = ops[code.Index(in[2])].Operand(int(in[3]))
			pc += 4
			continue
		case code.IsName:
			holds, length = m.nameIndex(ops[a]) == in[2], 4
		case code.IsType:
			holds, length = m.types[a] == m.typeConstant(in[2]), 4
		case code.IsAttr:
			holds, length = m.attrs[a] == m.attrConstant(in[2]), 4
		case code.IsKnown:
			holds, length = !ops[a].Has(store.Opaque), 3
		case code.NumOperands:
			holds, length = ops[a].NumOperands() == int(in[2]), 4
		case code.MinOperands:
			holds, length = ops[a].NumOperands() >= int(in[2]), 4
		case code.NumResults:
			holds, length = ops[a].NumResults() == int(in[2]), 4
		case code.MinResults:
			holds, length = ops[a].NumResults() >= int(in[2]), 4
		case code.NumRegions:
			holds, length = ops[a].NumRegions() == int(in[2]), 4
		case code.Same:
			holds, length = m.same(in[1], in[2]), 4
		case code.OperandDefiner:
			definer := ops[code.Index(in[2])].Operand(int(in[3])).Definer()
			ops[a], holds, length = definer, definer.Exists() && !definer.Has(store.Opaque), 5
		case code.Definer:
			if v := m.first(in[2]); v.Exists() {
				definer := v.Definer()
				ops[a], holds = definer, definer.Exists() && !definer.Has(store.Opaque)
			}
			length = 4
		case code.IsResult:
			op, definer := ops[a], ops[code.Index(in[3])]
			holds, length = int(in[4]) < definer.NumResults() && op.Operand(int(in[2])).ID() == definer.Result(int(in[4])).ID(), 6
		case code.Result:
			op := ops[code.Index(in[2])]
			if holds, length = int(in[3]) < op.NumResults(), 5; holds {
				values[a] = op.Result(int(in[3]))
			}
		case code.Cut:
			holds, length = m.cut(ops[a], in[2:]), 5+in[3]
		case code.ResultGroup:
			group, exists := compiled.ResultGroup(ops[code.Index(in[2])], int(in[3]))
			holds, length = exists && m.setValues(in[1], group), 5
		case code.Attr:
			m.attrs[a] = ops[code.Index(in[2])].Attr(m.program.Strings[in[3]])
			holds, length = m.attrs[a] != nil, 5
		case code.AttrType:
			if attr := m.attrs[code.Index(in[2])]; attr != nil {
				m.types[a], holds = attr.Type, attr.Type != nil
			}
			length = 4
		case code.Test:
			if holds, length = m.test(pc); m.err != nil {
				return nil
			}
		case code.NextUser:
			if holds, length = m.nextUser(a, in[2]), 4; m.err != nil {
				return nil
			}
		case code.SwitchName:
			pc = nameTarget(in, m.nameIndex(ops[a]))
			continue
		case code.Accept:
			return &m.program.Accepted[in[1]]
		default:
			pc = m.steer(pc)
			continue
		}
		if holds {
			pc += length
		} else {
			pc = in[length-1]
		}
	}
	return nil
}

// cut runs a Cut, given its operands after the op.
func (m *Machine) cut(op store.Op, in []uint32) bool {
	parts, mismatch := m.cutter.Cut(op, m.program.Lists[in[0]])
	registers, _ := list(in[1:], 1)
	for i, part := range parts {
		if !m.setValues(registers[i], part) {
			return false
		}
	}
	return mismatch == compiled.Fits
}

// nameTarget returns where a SwitchName jumps for the name with that index.
func nameTarget(in []uint32, name uint32) uint32 {
	cases, rest := list(in[2:], 2)
	if i := 2 * sort.Search(len(cases)/2, func(i int) bool { return cases[2*i] >= name }); i < len(cases) && cases[i] == name {
		return cases[i+1]
	}
	return rest[0]
}

// steer runs an instruction of the match that is not a test, and returns where to go on.
func (m *Machine) steer(pc uint32) uint32 {
	switch in := m.program.Code[pc:]; in[0] {
	case code.SwitchType:
		return m.switchTarget(pc, m.types[code.Index(in[1])].ID())
	case code.SwitchAttr:
		return m.switchTarget(pc, m.attrs[code.Index(in[1])].ID())
	case code.FirstUse:
		m.cursors[in[1]] = store.Use{}
		if v := m.first(in[2]); v.Exists() {
			m.cursors[in[1]] = v.FirstUse()
		}
		return pc + 3
	}
	return m.load(pc)
}

func (m *Machine) nextUser(to, cursor uint32) bool {
	if m.usersSeen++; m.usersSeen%usersPerCheck == 0 && m.err == nil {
		m.err = m.ctx.Err()
	}
	for use := m.cursors[cursor]; use.Exists(); use = use.Next() {
		if user := use.User(); !user.Has(store.Opaque) {
			m.ops[to], m.cursors[cursor] = user, use.Next()
			return true
		}
	}
	return false
}
