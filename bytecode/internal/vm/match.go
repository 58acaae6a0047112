package vm

import (
	"slices"
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// MayMatch reports whether some pattern has a root of op's name.
func (m *Machine) MayMatch(op store.Op) bool { return m.program.Entries[m.nameIndex(op)] != 0 }

// Match returns the best variant that matches op, or nil. The registers then hold what Rewrite needs.
// After an error the machine is of no further use.
func (m *Machine) Match(op store.Op) (*compiled.Variant, error) {
	return m.matchOp(m.program.Entries[m.nameIndex(op)], op)
}

// Query returns a variant of each query that matches op.
func (m *Machine) Query(op store.Op) (matched []*compiled.Variant, err error) {
	for _, entry := range m.program.Queries[m.nameIndex(op)] {
		variant, err := m.matchOp(entry, op)
		if err != nil {
			return nil, err
		}
		if variant != nil {
			matched = append(matched, variant)
		}
	}
	return matched, nil
}

func (m *Machine) matchOp(entry uint32, op store.Op) (*compiled.Variant, error) {
	if entry == 0 || op.Has(store.Opaque) {
		return nil, nil
	}
	m.root, m.ops[0] = op, op
	return m.match(entry)
}

// Matched returns the ops of the match that Match has just made.
func (m *Machine) Matched(variant *compiled.Variant) []store.Op {
	return appendParts(nil, variant.Ops, m.ops, m.opRanges)
}

func (m *Machine) match(entry uint32) (*compiled.Variant, error) {
	m.work = 0
	accept := m.run(entry)
	if accept == 0 || m.err != nil {
		return nil, m.err
	}
	return &m.program.Accepted[m.program.Code[accept+1]], nil
}

// run runs loads, tests and jumps. It returns the place of the Accept or the action that it comes to,
// or 0 after a Reject or an error.
func (m *Machine) run(pc uint32) uint32 {
	words, ops := m.program.Code, m.ops
	for pc != 0 {
		in := words[pc:]
		holds := true
		switch a := code.Index(in[1]); in[0] {
		case code.Operand:
			m.values[a] = ops[code.Index(in[2])].Operand(int(in[3]))
		case code.Join:
			if !m.joinWithinLimit(pc) {
				return 0
			}
		case code.IsName:
			holds = m.nameIndex(ops[a]) == in[2]
		case code.IsAnyName:
			holds = slices.Contains(code.List(in, 0), m.nameIndex(ops[a]))
		case code.IsType:
			holds = m.types[a] == m.typeConstant(in[2])
		case code.IsAttr:
			holds = m.attrs[a] == m.attrConstant(in[2])
		case code.IsKnown:
			holds = isKnown(ops[a])
		case code.NumOperands:
			holds = ops[a].NumOperands() == int(in[2])
		case code.MinOperands:
			holds = ops[a].NumOperands() >= int(in[2])
		case code.NumResults:
			holds = ops[a].NumResults() == int(in[2])
		case code.MinResults:
			holds = ops[a].NumResults() >= int(in[2])
		case code.NumRegions:
			holds = ops[a].NumRegions() == int(in[2])
		case code.Same:
			holds = m.same(in[1], in[2])
		case code.OperandDefiner:
			ops[a] = ops[code.Index(in[2])].Operand(int(in[3])).Definer()
			holds = isKnown(ops[a])
		case code.Definer:
			ops[a] = definerOf(m.first(in[2]))
			holds = isKnown(ops[a])
		case code.IsResult:
			operand, definer := ops[a].Operand(int(in[2])), ops[code.Index(in[3])]
			holds = int(in[4]) < definer.NumResults() && operand.ID() == definer.Result(int(in[4])).ID()
		case code.Result:
			op := ops[code.Index(in[2])]
			holds = int(in[3]) < op.NumResults()
			if holds {
				m.values[a] = op.Result(int(in[3]))
			}
		case code.Cut:
			holds = m.cut(ops[a], m.program.Lists[in[2]], code.List(in, 0))
		case code.ResultGroup:
			group, exists := compiled.ResultGroup(ops[code.Index(in[2])], int(in[3]))
			holds = exists && m.setValues(in[1], group)
		case code.Attr:
			m.attrs[a] = ops[code.Index(in[2])].Attr(m.program.Strings[in[3]])
			holds = m.attrs[a] != nil
		case code.AttrType:
			attr := m.attrs[code.Index(in[2])]
			holds = attr != nil && attr.Type != nil
			if holds {
				m.types[a] = attr.Type
			}
		case code.Test:
			holds = m.test(pc)
			if m.err != nil {
				return 0
			}
		case code.NextUser:
			if !m.isWanted() {
				return 0
			}
			holds = m.nextUser(a, &m.cursors[in[2]])
		case code.NextTurn:
			if !m.mayRepeat(pc) {
				return 0
			}
			holds = m.nextTurn(&m.cursors[in[1]], code.List(in, 0))
		case code.IsDecided:
			holds = m.cursors[in[1]].undecided == m.undecided
		case code.SwitchName:
			pc = nameTarget(in, m.nameIndex(ops[a]))
			continue
		case code.SwitchType:
			pc = m.switchTarget(pc, m.types[a].ID())
			continue
		case code.SwitchAttr:
			pc = m.switchTarget(pc, m.attrs[a].ID())
			continue
		case code.Jump:
			pc = in[1]
			continue
		case code.Retry:
			if !m.mayRepeat(pc) {
				return 0
			}
			pc = m.cursors[in[1]].retry
			continue
		default:
			if !code.IsLoad(in[0]) {
				return pc
			}
			m.load(in)
		}
		pc += code.Length(in)
		if !holds {
			pc = words[pc-1]
		}
	}
	return 0
}

func isKnown(op store.Op) bool { return op.Exists() && !op.Has(store.Opaque) }

// definerOf gives no op for no value.
func definerOf(v store.Value) store.Op {
	if !v.Exists() {
		return store.Op{}
	}
	return v.Definer()
}

func (m *Machine) cut(op store.Op, list pattern.List, registers []code.Reg) bool {
	parts, mismatch := m.cutter.Cut(op, list)
	for i, part := range parts {
		if !m.setValues(registers[i], part) {
			return false
		}
	}
	return mismatch == compiled.Fits
}

// nameTarget returns where a SwitchName jumps for the name with that index.
func nameTarget(in []uint32, name uint32) uint32 {
	cases := code.List(in, 0)
	i := 2 * sort.Search(len(cases)/2, func(i int) bool { return cases[2*i] >= name })
	if i < len(cases) && cases[i] == name {
		return cases[i+1]
	}
	return in[code.Length(in)-1]
}
