package ir

import (
	"cmp"
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Builder changes a module. It comes from Module.Edit, or from the call of a native, and is good until that returns.
// It refuses an edit that would corrupt the IR. The IR may be invalid between edits, and is verified after the last.
type Builder edit.Builder

func (b *Builder) inside() *edit.Builder {
	if b == nil {
		panic("ir: there is no Builder in a match, where nothing may change")
	}
	return (*edit.Builder)(b)
}

func (b *Builder) context() *store.Context { return b.inside().Editor().Module().Context }

func (b *Builder) check(handles ...handle) error { return checkAll(b.context(), handles...) }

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
	anchor handle // an Op, or a Block for its end
	after  bool
}

// Before returns the place just ahead of op.
func Before(op Op) Point { return Point{anchor: op} }

// After returns the place just behind op.
func After(op Op) Point { return Point{anchor: op, after: true} }

// AtEnd returns the place behind the last op of a block.
func AtEnd(block Block) Point { return Point{anchor: block} }

func (b *Builder) resolve(at Point) (store.Point, error) {
	if at.anchor == nil {
		return b.inside().Point()
	}
	if err := b.check(at.anchor); err != nil {
		return store.Point{}, err
	}
	if block, isBlock := at.anchor.(Block); isBlock {
		return store.End(block.inside()), edit.CheckBlock(block.inside())
	}
	switch op := at.anchor.(Op).inside(); {
	case !op.Block().Exists():
		return store.Point{}, errors.New("nothing can stand beside the top op")
	case at.after:
		return store.After(op), nil
	default:
		return store.Before(op), nil
	}
}

// Clone puts a deep copy of op at a point. An opaque op cannot be copied.
func (b *Builder) Clone(op Op, at Point) (Op, error) {
	point, pointErr := b.resolve(at)
	if err := cmp.Or(b.check(op), pointErr); err != nil {
		return Op{}, err
	}
	b.inside().Enter(point)
	defer b.inside().Leave()
	twin, err := b.inside().Clone(op.inside())
	return Op(twin), err
}

// Move takes op, with its regions, to a point that is not inside it.
func (b *Builder) Move(op Op, to Point) error {
	point, pointErr := b.resolve(to)
	if err := cmp.Or(b.check(op), pointErr); err != nil {
		return err
	}
	return b.inside().Move(op.inside(), point)
}

// Erase removes op and all that is nested in it, unless something else still uses one of their values.
func (b *Builder) Erase(op Op) error {
	if err := b.check(op); err != nil {
		return err
	}
	return b.inside().Erase(op.inside())
}

// Replace gives the uses of op's results to as many values, and erases op. A new op that defines them takes over its names.
func (b *Builder) Replace(op Op, values ...Value) error {
	if err := cmp.Or(b.check(op), checkAll(b.context(), values...)); err != nil {
		return err
	}
	return b.inside().Replace(op.inside(), mapped.Slice(values, Value.inside))
}

// ReplaceUses gives every use of one value to another, and erases nothing.
func (b *Builder) ReplaceUses(from, to Value) error {
	if err := b.check(from, to); err != nil {
		return err
	}
	return b.inside().ReplaceUses(from.inside(), to.inside())
}

// SetOperand makes operand i of op another value.
func (b *Builder) SetOperand(op Op, i int, v Value) error {
	if err := b.check(op, v); err != nil {
		return err
	}
	return b.inside().SetOperand(op.inside(), i, v.inside())
}

// SetAttr sets a property or attribute of op, or removes it if value is the zero Attr.
func (b *Builder) SetAttr(op Op, name string, value Attr) error {
	if err := cmp.Or(b.check(op), checkEntry(b.context(), name, value)); err != nil {
		return err
	}
	return b.inside().SetAttr(op.inside(), name, value.orNil())
}

// SetType changes the type of a result or a block's argument. No other type follows, not even a function's signature.
func (b *Builder) SetType(v Value, t Type) error {
	if err := b.check(v, t); err != nil {
		return err
	}
	return b.inside().SetType(v.inside(), t.inside())
}

// SetSuccessor makes successor i of op another block. The operands that op passes stay as they are.
func (b *Builder) SetSuccessor(op Op, i int, block Block) error {
	if err := b.check(op, block); err != nil {
		return err
	}
	return b.inside().SetSuccessor(op.inside(), i, block.inside())
}

// AddBlock appends to a region a block with arguments of those types.
func (b *Builder) AddBlock(r Region, argTypes ...Type) Block {
	must(cmp.Or(b.check(r), checkAll(b.context(), argTypes...)))
	block, err := b.inside().AddBlock(r.inside(), mapped.Slice(argTypes, Type.inside))
	must(err)
	return Block(block)
}

// MoveBlocks takes every block of one region to the end of another.
func (b *Builder) MoveBlocks(from, to Region) error {
	if err := b.check(from, to); err != nil {
		return err
	}
	return b.inside().MoveBlocks(from.inside(), to.inside())
}

// InsertArg adds an argument at position i of a block. The ops that branch there, and a function's signature, stay as they are.
func (b *Builder) InsertArg(block Block, i int, t Type) (Value, error) {
	if err := b.check(block, t); err != nil {
		return Value{}, err
	}
	arg, err := b.inside().InsertArg(block.inside(), i, t.inside())
	return Value(arg), err
}

// EraseArg removes a block's argument, unless it is still used. The handles of the other arguments stay good.
func (b *Builder) EraseArg(arg Value) error {
	if err := b.check(arg); err != nil {
		return err
	}
	return b.inside().EraseArg(arg.inside())
}

// Outline copies ops into a private func.func, which returns the results of the last, as the native "outline" does.
// It returns the function's symbol, and the values that a call must pass. Nothing is erased.
func (b *Builder) Outline(ops []Op, name string) (callee Attr, inputs []Value, err error) {
	if err := checkAll(b.context(), ops...); err != nil {
		return Attr{}, nil, err
	}
	name, values, err := b.inside().Outline(mapped.Slice(ops, Op.inside), name)
	if err != nil {
		return Attr{}, nil, err
	}
	return wrapAttr(b.context().SymbolRef(name)), mapped.Slice(values, func(v store.Value) Value { return Value(v) }), nil
}

// DeclareFunction returns the symbol of a func.func with that name and type in the symbol table around a point.
// It adds a private declaration if there is none.
func (b *Builder) DeclareFunction(at Point, name string, t Type) (Attr, error) {
	point, pointErr := b.resolve(at)
	if err := cmp.Or(b.check(t), pointErr); err != nil {
		return Attr{}, err
	}
	if err := b.inside().DeclareFunction(point, name, t.inside()); err != nil {
		return Attr{}, err
	}
	return wrapAttr(b.context().SymbolRef(name)), nil
}
