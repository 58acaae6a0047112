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
	m.call.Forget()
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
	variant := m.match(m.program.Functions[f])
	if variant == nil || m.err != nil {
		return result, false, m.err
	}
	end, err := m.rewrite(variant.Rewrite)
	if err != nil {
		return result, false, err
	}
	if results, _ := list(m.program.Code[end+1:], 1); len(results) > 0 {
		m.read(results[0], &result)
	}
	return result, true, nil
}

// rewrite runs from pc on, and returns where it ended.
func (m *Machine) rewrite(pc uint32) (end uint32, err error) {
	for m.err == nil {
		var length int
		in := m.program.Code[pc:]
		if in[0] <= code.Freeze {
			pc = m.load(pc)
			continue
		} else if in[0] >= code.Create && in[0] < code.Done {
			m.builder.Editor().Origin.Statement = pc
		}
		switch in[0] {
		case code.TakeResult:
			length, err = 5, m.takeResult(in[1], m.ops[code.Index(in[2])], int(in[3]), in[4] == 1)
		case code.TakeGroup:
			length, err = 4, m.takeGroup(in[1], m.ops[code.Index(in[2])], int(in[3]))
		case code.Create:
			length, err = m.create(in)
		case code.Replace:
			length, err = 4+int(in[3]), m.replace(in)
		case code.Erase:
			length, err = 2, m.builder.Erase(m.ops[code.Index(in[1])])
		case code.Call:
			length, err = m.callNative(in)
		case code.Done, code.Return:
			return pc, nil
		}
		if err != nil {
			return pc, m.rewriteFault(pc, err)
		}
		pc += uint32(length)
	}
	return pc, m.err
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

func (m *Machine) replace(in []uint32) error {
	old := m.ops[code.Index(in[1])]
	if in[2] != 0 {
		replacement := m.ops[code.Index(in[2])]
		if err := edit.CheckOp(replacement); err != nil {
			return err
		}
		if replacement.NumResults() == 0 || in[3] == 0 {
			m.builder.TakePlace(replacement, old)
		}
	}
	parts, _ := list(in[3:], 1)
	m.replaced = m.appendValues(m.replaced[:0], parts)
	return m.builder.Replace(old, m.replaced)
}
