package vm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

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
	m.addSizes(ods.AttrSizedOperandSegments, operands)
	m.addSizes(ods.AttrSizedResultSegments, types)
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
	op, err := m.builder.Create(s, infer)
	if err != nil && errors.Is(err, edit.ErrNoInference) && code.KindOf(in[4]) == pattern.Op {
		s.Types = m.ops[code.Index(in[4])].Results().AppendTypes(s.Types[:0])
		op, err = m.builder.Create(s, false)
	}
	m.ops[code.Index(in[1])] = op
	return 8 + len(operands) + len(attrs) + len(types), err
}

// addSizes gives the op that is being created its segment sizes, if it lacks them and its list has an entry for each group.
func (m *Machine) addSizes(segments ods.Traits, entries []code.Reg) {
	s := &m.state
	if !s.Name.Traits.Has(segments) {
		return
	}
	list := pattern.List{OfResults: segments == ods.AttrSizedResultSegments}
	if len(entries) != len(list.Groups(s.Name.Def)) || s.Attrs.Get(list.SizesAttr()) != nil {
		return
	}
	sizes := make([]int64, len(entries))
	for i, r := range entries {
		sizes[i] = int64(m.size(r))
	}
	s.Attrs = cmp.Or(s.Attrs, m.module.EmptyDict).With(list.SizesAttr(), m.module.IntArray(m.module.I32, sizes...))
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
