// Package vm interprets bytecode. A Machine belongs to one worker and one module; once its buffers have grown and its
// constants are interned, matching does not allocate.
package vm

import (
	"context"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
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
	root    store.Op
	builder *edit.Builder
	err     error // what stopped the match

	attrs       []*store.Attr
	types       []*store.Type
	typeRanges  [][]*store.Type
	values      []store.Value
	valueRanges []valueRange
	ops         []store.Op
	opRanges    [][]store.Op
	opBuffers   [][]store.Op // the memory to refill for each of opRanges, which may hold a list that must not change
	regions     []store.Region
	blocks      []store.Block
	cursors     []cursor

	work    int  // of the current match or rewrite; see compiled.MaxWork
	repeats uint // of searches and loops, ever
	// undecided counts the tests that could not read an argument, and whyUndecided is the reason of the last.
	undecided    int
	whyUndecided string
	moved        native.Handle // what a Move or a Check reads

	// The constants of the program, as far as they have been interned.
	nameIndexes   store.SideTable[uint32] // by the ID of an op's name: 1 + its index in the program
	opNames       []*store.OpName
	typeConstants []*store.Type
	attrConstants []*store.Attr
	cases         map[switchCase]uint32

	cutter   compiled.Cutter
	state    store.OpState
	entries  []store.NamedAttr
	dicts    [dictCacheSize]*store.Attr
	replaced []store.Value
	growth   compiled.Growth
}

// New returns a machine that gives up a long search once ctx is done.
func New(ctx context.Context, p *code.Program, m *store.Module) *Machine {
	count := p.Registers
	return &Machine{
		program: p, module: m, ctx: ctx, builder: &edit.Builder{}, call: native.NewCall(ctx, m, false),
		attrs: make([]*store.Attr, count[pattern.Attr]),
		types: make([]*store.Type, count[pattern.Type]), typeRanges: make([][]*store.Type, count[pattern.TypeRange]),
		values: make([]store.Value, count[pattern.Value]), valueRanges: make([]valueRange, count[pattern.ValueRange]),
		ops: make([]store.Op, count[pattern.Op]), opRanges: make([][]store.Op, count[pattern.OpRange]),
		regions: make([]store.Region, count[pattern.Region]), blocks: make([]store.Block, count[pattern.Block]),
		opBuffers: make([][]store.Op, count[pattern.OpRange]),
		cursors:   make([]cursor, count[pattern.None]),

		// Smaller, these would share cache lines with small attributes, which other workers read.
		entries:  make([]store.NamedAttr, 0, 8),
		replaced: make([]store.Value, 0, 8),

		opNames:       make([]*store.OpName, len(p.Names)),
		typeConstants: make([]*store.Type, len(p.Types)), attrConstants: make([]*store.Attr, len(p.Attrs)),
	}
}

// Growth returns the machine's measure, which the caller may reset.
func (m *Machine) Growth() *compiled.Growth { return &m.growth }

// Call returns what the machine calls natives with.
func (m *Machine) Call() *native.Call { return m.call }

// fault reports an error of the instruction at pc, at its place in the pattern and with a note at the root.
func (m *Machine) fault(pc uint32, err error) *diag.Error {
	site := m.program.SiteAt(pc)
	fault := diag.Errorf(site.Node.Span, "in %s: %v", site.Pattern, err)
	if m.root == m.module.Top {
		return fault
	}
	return fault.Note(m.root.Place(), "the pattern was applied to this '%s'", m.root.Name().Text)
}
