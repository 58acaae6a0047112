package ir

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Builder changes a module. It comes from Module.Edit, or from the call of a native, and is good until that returns.
// It refuses an edit that would corrupt the IR. The IR may be invalid between edits, and is verified after the last.
type Builder edit.Builder

func (b *Builder) inside() *edit.Builder { return (*edit.Builder)(b) }

// Edit lets change edit the module, and then verifies it. After an error the module may be left invalid.
// A native must use the Builder of its call instead.
func (m *Module) Edit(change func(*Builder) error) error {
	editor, top := m.inside().Edit(store.Op{}), m.inside().Top
	var b edit.Builder
	b.Begin(editor, top)
	b.Enter(store.End(top.Region(0).Entry()))
	err := change((*Builder)(&b))
	b.End()
	editor.Close()
	if err != nil {
		return err
	}
	return m.Verify()
}

// A Point is a place for an op. The zero Point is the insertion point of the rewrite that called the native or, in
// Module.Edit, the end of the module.
type Point struct {
	op    Op
	after bool
	block Block
}

// Before returns the place just ahead of op.
func Before(op Op) Point { return Point{op: op} }

// After returns the place just behind op.
func After(op Op) Point { return Point{op: op, after: true} }

// AtEnd returns the place behind the last op of a block.
func AtEnd(block Block) Point { return Point{block: block} }

func (b *Builder) resolve(at Point) (store.Point, error) {
	switch {
	case at == Point{}:
		return b.inside().Point()
	case at.block.IsValid():
		return store.End(store.Block(at.block)), nil
	case !at.op.Block().IsValid():
		return store.Point{}, errors.New("nothing can stand beside the top op")
	case at.after:
		return store.After(at.op.inside()), nil
	}
	return store.Before(at.op.inside()), nil
}

// An OpSpec describes an op to create.
type OpSpec struct {
	Name     string
	Operands []Value
	// ResultTypes are inferred if they are nil and the op's definition says how.
	ResultTypes []Type
	// Attrs holds properties too. Defaults are added, but operandSegmentSizes is not computed.
	Attrs map[string]Attr
	// Regions is the number of regions, which start with no blocks.
	Regions    int
	Successors []Block
}

// Create makes an op at a point.
func (b *Builder) Create(at Point, spec OpSpec) (Op, error) {
	point, err := b.resolve(at)
	if err != nil {
		return Op{}, err
	}
	if spec.Name == "" {
		return Op{}, errors.New("an op needs a name")
	}
	editor := b.inside().Editor()
	m := editor.Module()
	state := store.OpState{
		Name: m.OpName(spec.Name), Operands: unwrapValues(spec.Operands), Types: mapped.Slice(spec.ResultTypes, Type.inside),
		Successors: mapped.Slice(spec.Successors, func(block Block) store.Block { return store.Block(block) }),
	}
	var entries []store.NamedAttr
	for name, value := range spec.Attrs {
		entries = append(entries, store.NamedAttr{Name: name, Value: value.inside()})
	}
	state.Attrs = m.Dict(entries)
	for range spec.Regions {
		state.Regions = append(state.Regions, editor.NewRegion())
	}
	if b.inside().Root() == m.Top { // outside a rewrite, faults are reported at the nearest op
		state.Span = cmp.Or(store.Op(at.op), point.Block.Parent()).Span()
	}
	b.inside().Enter(point)
	defer b.inside().Leave()
	op, err := b.inside().Create(&state, spec.ResultTypes == nil && state.Name.Traits.Has(ods.InfersResultTypes))
	return Op(op), err
}

// AddBlock appends to a region a block with arguments of those types.
func (b *Builder) AddBlock(r Region, argTypes ...Type) Block {
	editor := b.inside().Editor()
	block := editor.NewBlock(mapped.Slice(argTypes, Type.inside))
	editor.AppendBlock(store.Region(r), block)
	return Block(block)
}

// Clone puts a deep copy of op at a point. An opaque op cannot be copied.
func (b *Builder) Clone(op Op, at Point) (Op, error) {
	point, err := b.resolve(at)
	if err != nil {
		return Op{}, err
	}
	b.inside().Enter(point)
	defer b.inside().Leave()
	twin, err := b.inside().Clone(op.inside())
	return Op(twin), err
}

// Move takes op, with its regions, to a point that is not inside it.
func (b *Builder) Move(op Op, to Point) error {
	point, err := b.resolve(to)
	if err != nil {
		return err
	}
	return b.inside().Move(op.inside(), point)
}

// Erase removes op and all that is nested in it, unless something else still uses one of their values.
func (b *Builder) Erase(op Op) error { return b.inside().Erase(op.inside()) }

// Replace gives the uses of op's results to as many values, and erases op. A new op that defines them takes over its names.
func (b *Builder) Replace(op Op, values ...Value) error {
	return b.inside().Replace(op.inside(), unwrapValues(values))
}

// ReplaceUses gives every use of one value to another, and erases nothing.
func (b *Builder) ReplaceUses(from, to Value) error {
	if err := cmp.Or(b.inside().CheckValue(store.Value(from)), b.inside().CheckValue(store.Value(to))); err != nil || from == to {
		return err
	}
	b.inside().Editor().ReplaceUses(store.Value(from), store.Value(to))
	return nil
}

// SetOperand makes operand i of op another value.
func (b *Builder) SetOperand(op Op, i int, v Value) error {
	if err := b.inside().CheckValue(store.Value(v)); err != nil {
		return err
	}
	b.inside().Editor().SetUse(op.inside().Use(i), store.Value(v))
	return nil
}

// SetAttr sets a property or attribute of op, or removes it if value is the zero Attr.
func (b *Builder) SetAttr(op Op, name string, value Attr) error {
	if op.IsOpaque() {
		return fmt.Errorf("'%s' is opaque, so its attributes cannot be changed", op.Name())
	}
	b.inside().Editor().SetAttr(op.inside(), name, value.inside())
	return nil
}
