// Package vm interprets bytecode. A Machine belongs to one worker and one module; once its buffers have grown and its
// constants are interned, matching does not allocate.
package vm

import (
	"context"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Machine matches ops and rewrites them.
type Machine struct {
	program *code.Program
	module  *store.Module
	ctx     context.Context
	call    *native.Call
	builder native.Builder
	err     error // what stopped the match

	attrs       []*store.Attr
	types       []*store.Type
	typeRanges  [][]*store.Type
	values      []store.Value
	valueRanges []valueRange
	ops         []store.Op
	opRanges    [][]store.Op
	regions     []store.Region
	blocks      []store.Block
	cursors     []store.Use
	usersSeen   uint

	// The constants of the program, as far as they have been interned.
	nameIndexes   store.SideTable[uint32] // by the ID of an op's name: 1 + its index in the program
	opNames       []*store.OpName
	typeConstants []*store.Type
	attrConstants []*store.Attr
	cases         map[switchCase]uint32

	state    store.OpState
	entries  []store.NamedAttr
	dicts    [dictCacheSize]*store.Attr
	replaced []store.Value
	growth   Growth
}

// A valueRange starts as a view of the IR, and is copied only when a slice is needed or the IR is about to change.
type valueRange struct {
	view   store.Range
	list   []store.Value
	isView bool
}

func (r *valueRange) setView(view store.Range) { r.view, r.isView = view, true }

func (r *valueRange) setList(list []store.Value) { r.list, r.isView = list, false }

func (r *valueRange) slice() []store.Value {
	if r.isView {
		r.setList(r.view.AppendTo(r.list[:0]))
	}
	return r.list
}

func (r *valueRange) appendTo(values []store.Value) []store.Value {
	if r.isView {
		return r.view.AppendTo(values)
	}
	return append(values, r.list...)
}

func (r *valueRange) len() int {
	if r.isView {
		return r.view.Len()
	}
	return len(r.list)
}

func (r *valueRange) at(i int) store.Value {
	if r.isView {
		return r.view.At(i)
	}
	return r.list[i]
}

func (r *valueRange) equal(other *valueRange) bool {
	if r.len() != other.len() {
		return false
	}
	for i := range r.len() {
		if r.at(i) != other.at(i) {
			return false
		}
	}
	return true
}

// New returns a machine that gives up a long search once ctx is done.
func New(ctx context.Context, p *code.Program, m *store.Module) *Machine {
	count := p.Registers
	return &Machine{
		program: p, module: m, ctx: ctx, call: native.NewCall(m, false),
		attrs: make([]*store.Attr, count[pattern.Attr]),
		types: make([]*store.Type, count[pattern.Type]), typeRanges: make([][]*store.Type, count[pattern.TypeRange]),
		values: make([]store.Value, count[pattern.Value]), valueRanges: make([]valueRange, count[pattern.ValueRange]),
		ops: make([]store.Op, count[pattern.Op]), opRanges: make([][]store.Op, count[pattern.OpRange]),
		regions: make([]store.Region, count[pattern.Region]), blocks: make([]store.Block, count[pattern.Block]),
		cursors: make([]store.Use, count[pattern.None]),

		opNames:       make([]*store.OpName, len(p.Names)),
		typeConstants: make([]*store.Type, len(p.Types)), attrConstants: make([]*store.Attr, len(p.Attrs)),
	}
}

// load runs the load at pc, and returns where the next instruction starts.
func (m *Machine) load(pc uint32) uint32 {
	in := m.program.Code[pc:]
	to := code.Index(in[1])
	if in[0] == code.Freeze {
		m.valueRanges[to].slice()
		return pc + 2
	}
	switch from := code.Index(in[2]); in[0] {
	case code.Operand:
		m.values[to] = m.ops[from].Operand(int(in[3]))
		return pc + 4
	case code.ResultType:
		m.types[to] = m.ops[from].Result(int(in[3])).Type()
		return pc + 4
	case code.AllOperands:
		m.valueRanges[to].setView(m.ops[from].Operands())
	case code.AllResults:
		m.valueRanges[to].setView(m.ops[from].Results())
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
	case code.Join:
		parts, _ := list(in[2:], 1)
		m.join(in[1], parts)
		return pc + 3 + in[2]
	}
	return pc + 3
}

// list splits a counted list, whose elements are width words long, from the words after it.
func list(words []uint32, width uint32) (elements, rest []uint32) {
	end := 1 + words[0]*width
	return words[1:end], words[end:]
}

func (m *Machine) join(r code.Reg, parts []code.Reg) {
	switch to := code.Index(r); code.KindOf(r) {
	case pattern.TypeRange:
		m.typeRanges[to] = m.appendTypes(m.typeRanges[to][:0], parts)
	case pattern.ValueRange:
		m.valueRanges[to].setList(m.appendValues(m.valueRanges[to].list[:0], parts))
	default:
		m.opRanges[to] = appendParts(m.opRanges[to][:0], parts, m.ops, m.opRanges)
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

// fault reports an error of the instruction at pc, at its place in the pattern and with a note at the root.
func (m *Machine) fault(pc uint32, err error) *diag.Error {
	site, root := m.program.SiteAt(pc), m.ops[0]
	return diag.Errorf(site.Node.Span, "in %s: %v", code.Mention(m.program.Patterns[site.Pattern]), err).
		Note(root.Place(), "the pattern was applied to this '%s'", root.Name().Text)
}
