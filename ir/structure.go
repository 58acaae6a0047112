package ir

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Value is a handle to an op's result or a block's argument.
type Value store.Value

func (v Value) inside() store.Value {
	mustExist(v.IsValid(), "value")
	return store.Value(v)
}

func wrapRange(r store.Range) []Value {
	return mapped.Slice(r.AppendTo(nil), func(v store.Value) Value { return Value(v) })
}

// IsValid reports whether v is not the zero handle.
func (v Value) IsValid() bool { return store.Value(v).Exists() }

// Name returns the value's name in the source, such as "%x" or "%r#1", or "" if it has none.
func (v Value) Name() string { return render.ValueName(v.inside()) }

// Type returns the value's type.
func (v Value) Type() Type { return wrapType(v.inside().Type()) }

// DefiningOp returns the op whose result v is, and none for a block's argument.
func (v Value) DefiningOp() Op { return Op(v.inside().Definer()) }

// Block returns the block that has v as an argument, or that holds its op.
func (v Value) Block() Block { return Block(v.inside().Block()) }

// Index returns the position of v among its op's results or its block's arguments.
func (v Value) Index() int { return v.inside().Index() }

// NumUses counts the operands that v fills.
func (v Value) NumUses() int { return v.inside().NumUses() }

// Uses yields each op that uses v with the position of that operand, in no promised order.
func (v Value) Uses() iter.Seq2[Op, int] {
	return func(yield func(Op, int) bool) {
		for use := range v.inside().Uses() {
			if !yield(Op(use.User()), use.Index()) {
				return
			}
		}
	}
}

// A Block is a handle to a list of ops with arguments.
type Block store.Block

func (b Block) inside() store.Block {
	mustExist(b.IsValid(), "block")
	return store.Block(b)
}

// IsValid reports whether b is not the zero handle.
func (b Block) IsValid() bool { return store.Block(b).Exists() }

// Args returns the block's arguments.
func (b Block) Args() []Value { return wrapRange(b.inside().Args()) }

// Ops yields the ops directly in the block. The op at hand may be erased or moved.
func (b Block) Ops() iter.Seq[Op] { return mapped.Seq(b.inside().Ops(), wrapOp) }

// Region returns the region that holds the block.
func (b Block) Region() Region { return Region(b.inside().Region()) }

// A Region is a handle to a list of blocks.
type Region store.Region

func (r Region) inside() store.Region {
	mustExist(r.IsValid(), "region")
	return store.Region(r)
}

func wrapRegion(r store.Region) Region { return Region(r) }

// IsValid reports whether r is not the zero handle.
func (r Region) IsValid() bool { return store.Region(r).Exists() }

// Blocks returns the region's blocks, the entry block first.
func (r Region) Blocks() []Block {
	return slices.Collect(mapped.Seq(r.inside().Blocks(), func(b store.Block) Block { return Block(b) }))
}

// Parent returns the op that has the region.
func (r Region) Parent() Op { return Op(r.inside().Parent()) }
