package vm

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// Rewrite runs the rewrite of the variant that Match has just returned.
// Each edit has the offset of its instruction as its origin.
func (m *Machine) Rewrite(variant *compiled.Variant, editor *store.Editor) error {
	m.builder.BeginMatched(editor, m.ops[0])
	if _, err := m.rewrite(variant.Rewrite); err != nil {
		return err
	}
	m.builder.End()
	m.growth.Total += m.builder.Copied()
	return nil
}

// Evaluate runs a function of the program's step.
func (m *Machine) Evaluate(f *pattern.Pattern, root store.Op, b *edit.Builder, args ...native.Handle) (result native.Handle, holds bool, err error) {
	m.root, m.builder = root, b
	m.call.Forget()
	for i := range args {
		m.write(code.NewReg(args[i].Kind, 0), &args[i])
	}
	variant, err := m.match(m.program.Functions[f])
	if variant == nil {
		return result, false, err
	}
	end, err := m.rewrite(variant.Rewrite)
	if err != nil {
		return result, false, err
	}
	if results := code.List(m.program.Code[end:], 0); len(results) > 0 {
		m.read(results[0], &result)
	}
	return result, true, nil
}

// rewrite runs from pc on, and returns the place of the Done or Return that ends it.
func (m *Machine) rewrite(pc uint32) (end uint32, err error) {
	m.work = 0
	for m.err == nil {
		in := m.program.Code[pc:]
		switch {
		case !code.IsAction(in[0]):
			pc = m.run(pc)
			continue
		case in[0] == code.Done || in[0] == code.Return:
			m.call.Forget()
			return pc, nil
		case code.IsEdit(in[0]):
			m.builder.Editor().Origin.Statement = pc
		}
		if err := m.act(in); err != nil {
			return pc, m.rewriteFault(pc, err)
		}
		pc += code.Length(in)
	}
	return pc, m.err
}

func (m *Machine) act(in []uint32) error {
	switch in[0] {
	case code.TakeResult:
		return m.takeResult(in[1], m.ops[code.Index(in[2])], int(in[3]), in[4] == 1)
	case code.TakeGroup:
		return m.takeGroup(in[1], m.ops[code.Index(in[2])], int(in[3]))
	case code.Check:
		return m.check(code.List(in, 0))
	case code.RequireDecided:
		if m.cursors[in[1]].undecided != m.undecided {
			return fmt.Errorf("this condition cannot be decided, because %s", m.whyUndecided)
		}
		return nil
	case code.Create:
		return m.create(in)
	case code.Replace:
		return m.replace(m.ops[code.Index(in[1])], in[2], code.List(in, 0))
	case code.Erase:
		return m.builder.Erase(m.ops[code.Index(in[1])])
	}
	return m.callNative(in)
}

// check prepares for the tests of a condition, which take the IR to be as a match would find it.
func (m *Machine) check(inputs []code.Reg) error {
	m.call.Forget()
	for _, r := range inputs {
		m.read(r, &m.moved)
		if err := m.moved.Check(m.builder); err != nil {
			return err
		}
	}
	return nil
}

func (m *Machine) rewriteFault(pc uint32, err error) error {
	fault := m.fault(pc, err)
	if used, ok := errors.AsType[*edit.StillUsedError](err); ok {
		return fault.Note(used.User.Place(), "the use is here")
	}
	return fault
}

func (m *Machine) takeResult(to code.Reg, op store.Op, i int, mayBePlaceholder bool) error {
	switch {
	case i < op.NumResults():
		m.values[code.Index(to)] = op.Result(i)
	case i == 0 && mayBePlaceholder:
		m.values[code.Index(to)] = m.builder.Placeholder(op)
	default:
		return fmt.Errorf("'%s' has %s, so there is no result %d", op.Name().Text, phrase.Count(op.NumResults(), "result"), i)
	}
	return nil
}

func (m *Machine) takeGroup(to code.Reg, op store.Op, i int) error {
	if op.Def() == nil && code.KindOf(to) == pattern.Value {
		return m.takeResult(to, op, i, true)
	}
	group, exists := compiled.ResultGroup(op, i)
	switch {
	case exists && m.setValues(to, group):
		return nil
	case op.NumResults() == 0 && code.KindOf(to) == pattern.Value:
		return m.takeResult(to, op, i, true)
	case exists:
		return fmt.Errorf("result group %d of '%s' must be one value, but has %d", i, op.Name().Text, group.Len())
	}
	return fmt.Errorf("'%s' has no result group %d", op.Name().Text, i)
}

// replace replaces old with the values in parts. by is the register of the op that is the whole replacement, or 0.
func (m *Machine) replace(old store.Op, by code.Reg, parts []code.Reg) error {
	if by != 0 {
		replacement := m.ops[code.Index(by)]
		if err := edit.CheckOp(replacement); err != nil {
			return err
		}
		if replacement.NumResults() == 0 || len(parts) == 0 {
			m.builder.TakePlace(replacement, old)
		}
	}
	m.replaced = m.appendValues(m.replaced[:0], parts)
	return m.builder.Replace(old, m.replaced)
}
