package ir

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// An Op is a handle to an operation.
type Op store.Op

func wrapOp(op store.Op) Op { return Op(op) }

func (o Op) inside() store.Op {
	mustExist(o != Op{}, "op")
	if !o.IsValid() {
		panic("ir: the op has been erased")
	}
	return store.Op(o)
}

// IsValid reports whether the handle names an op that has not been erased.
func (o Op) IsValid() bool { return store.Op(o).Exists() && !store.Op(o).Erased() }

// Name returns the op's full name, such as "arith.addi".
func (o Op) Name() string { return o.inside().Name().Text }

// IsOpaque reports whether the op is in a custom syntax that is not known. Such an op has no attributes and no regions,
// and its operands are the outer values that its text names.
func (o Op) IsOpaque() bool { return o.inside().Has(store.Opaque) }

// Span returns the op's text in the source or, for a new op, that of the op which gave rise to it.
func (o Op) Span() diag.Span { return o.inside().Place() }

// Position returns where Span starts.
func (o Op) Position() diag.Position { return o.Span().Position() }

// Location returns what the op's loc(...) holds, or none if it has no such suffix.
func (o Op) Location() Attr { return wrapAttr(o.inside().Loc()) }

// String returns the op in MLIR's syntax, with its regions. The op must have been verified.
func (o Op) String() string { return render.OpString(o.inside()) }

// Operands returns the values that the op uses.
func (o Op) Operands() []Value { return wrapRange(o.inside().Operands()) }

// Results returns the values that the op defines.
func (o Op) Results() []Value { return wrapRange(o.inside().Results()) }

// Operand returns operand i.
func (o Op) Operand(i int) Value { return Value(o.inside().Operand(i)) }

// Result returns result i.
func (o Op) Result(i int) Value { return Value(o.inside().Result(i)) }

// Group returns the operands or results that the op's definition gives that name, such as the "inputs" of a linalg.generic.
func (o Op) Group(name string) []Value { return wrapRange(o.inside().Group(name)) }

// Attr returns the property or attribute with that name, or none. Default values are included.
func (o Op) Attr(name string) Attr { return wrapAttr(o.inside().Attr(name)) }

// Attrs yields the op's properties and attributes.
func (o Op) Attrs() iter.Seq2[string, Attr] { return wrapAttr(o.inside().AllAttrs()).Entries() }

// Constant returns the value of a constant op, however its dialect spells it, and none for any other op.
func (o Op) Constant() Attr { return wrapAttr(o.inside().Constant()) }

// Regions returns the op's regions.
func (o Op) Regions() []Region { return slices.Collect(mapped.Seq(o.inside().Regions(), wrapRegion)) }

// Successors returns the blocks that the op may branch to.
func (o Op) Successors() []Block {
	blocks := make([]Block, o.inside().NumSuccessors())
	for i := range blocks {
		blocks[i] = Block(o.inside().Successor(i))
	}
	return blocks
}

// Block returns the block that holds the op, and none for the top op.
func (o Op) Block() Block { return Block(o.inside().Block()) }

// Parent returns the op around this one, and none for the top op.
func (o Op) Parent() Op { return Op(o.inside().Parent()) }

// Walk yields every op nested in this one, in text order. The op at hand may be erased.
func (o Op) Walk() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := range o.inside().Walk() {
			if Op(op) != o && !yield(Op(op)) {
				return
			}
		}
	}
}
