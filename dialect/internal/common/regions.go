package common

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ImplicitEnd returns HideTerminators, unless the region's last op has something that leaving it out would lose.
func ImplicitEnd(region store.Region) syntax.RegionStyle {
	last := Terminator(region)
	if !last.Exists() || last.NumOperands() > 0 || len(last.Attrs().Entries) > 0 {
		return 0
	}
	for nested := range last.Regions() {
		if Terminator(nested).Exists() {
			return 0
		}
	}
	return syntax.HideTerminators
}

// EnsureBlock gives a region that has just been read a block, if it has none, and returns its last block.
func EnsureBlock(r *syntax.Reader, region store.Region) store.Block {
	if region.IsEmpty() {
		r.Editor.AppendBlock(region, r.Editor.NewBlock(nil))
	}
	return region.Last()
}

// LacksTerminator reports whether a block is empty or ends with an op that is known to be no terminator.
func LacksTerminator(b store.Block) bool {
	return !b.Last().Exists() || !b.Last().HasTrait(ods.IsTerminator)
}

// AppendImplicit appends an op that the text of the op at hand implies.
func AppendImplicit(r *syntax.Reader, s *syntax.State, b store.Block, implied store.OpState) store.Op {
	implied.Span = store.Span{Start: uint32(s.At), End: uint32(s.At)}
	op := r.Editor.Append(b, &implied)
	op.Set(store.Implicit)
	return op
}

// CheckYield checks that a region ends with the named op, whose operands have the types of the results of op.
func CheckYield(op store.Op, region store.Region, name, what string) error {
	yield, err := Ending(region, name, what)
	if err != nil {
		return err
	}
	return CheckLike("yielded value", yield.Operands(), op.Results(), "the results")
}

// ConstantInt returns the value of v, if a constant op defines it as an integer of at most 64 bits.
func ConstantInt(v store.Value) (int64, bool) {
	if op := v.Definer(); op.Exists() && op.HasTrait(ods.ConstantLike) {
		if a := op.Attr("value"); a.IsKind(store.IntegerAttr) && a.Big == nil {
			return a.Int, true
		}
	}
	return 0, false
}

// WriteParenResults writes " -> (types)", if the op has results.
func WriteParenResults(w *syntax.Writer, op store.Op) {
	if op.NumResults() > 0 {
		w.Text(" -> (")
		w.TypesOf(op.Results())
		w.Byte(')')
	}
}

// CheckNoEffects checks that no op inside outer may touch memory. An op with no definition passes.
func CheckNoEffects(outer store.Op, what string) error {
	var effects edit.Effects
	for op := range outer.Walk() {
		if op != outer && op.Def() != nil && effects.Own(op) != 0 {
			return fmt.Errorf("expected only ops with no side effects in %s, but found '%s'", what, op.Name().Text)
		}
	}
	return nil
}
