package vm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/plural"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Rewrite runs the rewrite of the variant that Match has just returned.
// Each edit has the offset of its instruction as its origin.
func (m *Machine) Rewrite(variant *code.Variant, editor *store.Editor) error {
	m.builder.BeginMatched(editor, m.ops[0])
	for pc := variant.Rewrite; m.err == nil; {
		var length int
		var err error
		in := m.program.Code[pc:]
		if in[0] <= code.Freeze {
			pc = m.load(pc)
			continue
		} else if in[0] >= code.Create && in[0] != code.Done {
			editor.Origin = pc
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
		case code.Done:
			m.builder.End()
			m.growth.Total += m.builder.Copied()
			return nil
		}
		if err != nil {
			return m.rewriteFault(pc, err)
		}
		pc += uint32(length)
	}
	return m.err
}

func (m *Machine) rewriteFault(pc uint32, err error) error {
	fault := m.fault(pc, err)
	if used, ok := errors.AsType[*native.StillUsedError](err); ok {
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
		return fmt.Errorf("'%s' has %s, so there is no result %d", op.Name().Text, plural.Count(op.NumResults(), "result"), i)
	}
	return nil
}

func (m *Machine) takeGroup(to code.Reg, op store.Op, i int) error {
	group, exists := ResultGroup(op, i)
	if def := op.Def(); def != nil && i < len(def.Results) && !op.HasTrait(ods.AttrSizedResultSegments) {
		group, exists = op.ResultGroup(i), true
	} else if def == nil && code.KindOf(to) == pattern.Value {
		return m.takeResult(to, op, i, true)
	}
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
		heir := m.ops[code.Index(in[2])]
		if in[3] == 1 && m.builder.TryHandOver(old, heir) {
			return nil
		} else if err := native.CheckOp(heir); err != nil {
			return err
		}
		if heir.NumResults() == 0 || in[3] == 0 {
			m.builder.Succeed(heir, old)
		}
	}
	parts, _ := list(in[3:], 1)
	m.replaced = m.appendValues(m.replaced[:0], parts)
	return m.builder.Replace(old, m.replaced)
}

// create runs a Create, and returns its length.
func (m *Machine) create(in []uint32) (length int, err error) {
	operands, rest := list(in[5:], 1)
	attrs, rest := list(rest, 2)
	types, _ := list(rest, 1)

	s := &m.state
	s.Name, s.Operands = m.opName(in[2]), m.appendValues(s.Operands[:0], operands)
	s.Types, s.Regions, s.Successors = s.Types[:0], s.Regions[:0], s.Successors[:0]
	s.Attrs, s.Props, s.Loc, s.Span = nil, nil, nil, store.Span{}
	if len(attrs) > 0 {
		if s.Attrs, err = m.dictionary(attrs); err != nil {
			return 0, err
		}
	}
	for range in[3] {
		s.Regions = append(s.Regions, m.builder.Editor().NewRegion())
	}
	infer := false
	switch from := in[4]; {
	case from == code.ListedTypes:
		s.Types = m.appendTypes(s.Types, types)
	case s.Name.Traits.Has(ods.InfersResultTypes):
		infer = true
	case from == code.UnknownTypes:
		return 0, fmt.Errorf("the result types of '%s' are not given, and it does not infer them", s.Name.Text)
	case from != code.NoTypes:
		s.Types = m.ops[code.Index(from)].Results().AppendTypes(s.Types)
	}
	m.ops[code.Index(in[1])], err = m.builder.Create(s, infer)
	return 8 + len(operands) + len(attrs) + len(types), err
}

// dictCacheSize is how many recent dictionaries a machine keeps, to save sorting and hashing their names again.
const dictCacheSize = 64

// dictionary returns the attributes for pairs of a name and a register.
func (m *Machine) dictionary(pairs []uint32) (*store.Attr, error) {
	entries, hash, isPlain := m.entries[:0], uint32(0), true
	for i := 0; i < len(pairs); i += 2 {
		name, value := m.program.Strings[pairs[i]], m.attrs[code.Index(pairs[i+1])]
		switch {
		case name != pattern.RestAttr:
			if value != nil {
				entries, hash = append(entries, store.NamedAttr{Name: name, Value: value}), hash*31+pairs[i]*7+value.ID()
			}
		case value.IsKind(store.DictAttr):
			entries, isPlain = slices.Insert(entries, 0, value.Entries...), false
		default:
			return nil, fmt.Errorf("'...' takes a dictionary, but was given %s", value)
		}
	}
	m.entries = entries
	cached := &m.dicts[hash%dictCacheSize]
	if !isPlain || !holdsExactly(*cached, entries) {
		*cached = m.module.Dict(entries)
	}
	return *cached, nil
}

func holdsExactly(dict *store.Attr, entries []store.NamedAttr) bool {
	if dict == nil || len(dict.Entries) != len(entries) {
		return false
	}
	for _, entry := range dict.Entries {
		if store.Find(entries, entry.Name) != entry.Value {
			return false
		}
	}
	return true
}
