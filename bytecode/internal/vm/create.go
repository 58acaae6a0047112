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

// workPerOp is what a new op counts for besides its values, so that compiled.MaxWork also bounds the memory of a loop.
const workPerOp = 8

// create runs a Create.
func (m *Machine) create(in []uint32) (err error) {
	name, regions, typesFrom := m.opName(in[2]), in[3], in[4]
	operands, attrs, types := code.List(in, 0), code.List(in, 1), code.List(in, 2)

	s := &m.state
	s.Name, s.Operands = name, m.appendValues(s.Operands[:0], operands)
	s.Types, s.Regions, s.Successors = s.Types[:0], s.Regions[:0], s.Successors[:0]
	s.Attrs, s.Props, s.LocOf, s.Span = nil, nil, store.Op{}, store.Span{}
	if len(attrs) > 0 {
		s.Attrs, err = m.dictionary(attrs)
		if err != nil {
			return err
		}
	}
	for range regions {
		s.Regions = append(s.Regions, m.builder.Editor().NewRegion())
	}
	m.addSizes(ods.AttrSizedOperandSegments, operands)
	m.addSizes(ods.AttrSizedResultSegments, types)
	m.ops[code.Index(in[1])], err = m.createWithTypes(typesFrom, types)
	m.work += workPerOp + len(s.Operands) + len(s.Types)
	return err
}

// createWithTypes gives the op in m.state its result types: the listed ones, or else those that it infers,
// or else those of the op that it replaces.
func (m *Machine) createWithTypes(from uint32, listed []code.Reg) (store.Op, error) {
	s, replaces := &m.state, code.KindOf(from) == pattern.Op
	if from != code.ListedTypes && s.Name.Traits.Has(ods.InfersResultTypes) {
		op, err := m.builder.Create(s, true)
		if !replaces || !errors.Is(err, edit.ErrNoInference) {
			return op, err
		}
	}
	switch {
	case from == code.UnknownTypes:
		return store.Op{}, fmt.Errorf("the result types of '%s' are not given, and it does not infer them", s.Name.Text)
	case replaces:
		s.Types = m.ops[code.Index(from)].Results().AppendTypes(s.Types[:0])
	default:
		s.Types = m.appendTypes(s.Types, listed)
	}
	return m.builder.Create(s, false)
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
		case name != pattern.RestAttr && value == nil: // absent
		case name != pattern.RestAttr:
			entries = append(entries, store.NamedAttr{Name: name, Value: value})
			hash = hash*31 + pairs[i]*7 + value.ID()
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
