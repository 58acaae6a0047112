package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const yield = "vector.yield"

func parseMask(r *syntax.Reader, s *syntax.State) {
	mask := r.Operand()
	var passthru []syntax.Operand
	if r.AcceptByte(',') {
		passthru = r.OneOperand()
	}
	body := r.Region(nil)
	if block := common.EnsureBlock(r, body); !block.Last().Is(yield) {
		end := store.OpState{Name: r.Ctx.OpName(yield)}
		if masked := block.Last(); masked.Exists() {
			end.Operands = masked.Results().AppendTo(nil)
		}
		common.AppendImplicit(r, s, block, end)
	}
	s.AddRegion(body)
	r.AttrDict(s)
	s.AddAs(r.ColonType(), mask)
	s.AddResults(r.OptionalArrowTypes()...)
	if passthru != nil {
		if len(s.Types) == 0 {
			r.FailAtf(passthru[0].At, "expected a result, since there is a value to pass through")
		}
		s.AddAs(s.Types[0], passthru...)
	}
}

func printMask(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Values(op.Operands())
	w.Text(" { ")
	w.NestedOp(op.Region(0).Entry().First())
	w.Text(" }")
	w.AttrDict(op)
	w.ColonType(op.Operand(0).Type())
	w.OptionalArrowTypes(op.Results().Types())
}

// fitsMask is false if the yield that the syntax leaves out has attributes.
func fitsMask(op store.Op) bool {
	last := op.Region(0).Entry().Last()
	return last == op.Region(0).Entry().First() || len(last.Attrs().Entries) == 0 && last.Props() == nil
}

func verifyMask(op store.Op) error {
	if err := common.CheckYield(op, op.Region(0), yield, "the body"); err != nil {
		return err
	}
	masked, last := op.Region(0).Entry().First(), op.Region(0).Entry().Last()
	if masked != last {
		if masked.Next() != last {
			return errors.New("expected one op to mask, but found more")
		}
		if def := masked.Def(); def != nil && !def.HasTrait("MaskableOpInterface") {
			return fmt.Errorf("expected an op that can be masked, but found '%s'", def.Name)
		}
		if !slices.Equal(last.Operands().AppendTo(nil), masked.Results().AppendTo(nil)) {
			return errors.New("expected the body to yield the results of the masked op")
		}
	}
	if op.NumOperands() > 1 {
		return common.CheckLike("result", op.Results(), op.Operands().From(1), "the value to pass through")
	}
	return nil
}

func verifyConstantMask(op store.Op) error {
	t, sizes := op.Result(0).Type(), op.Attr("mask_dim_sizes")
	if err := common.CheckCount("sizes", sizes.Len(), max(1, len(t.Shape))); err != nil {
		return err
	}
	given := common.Ints(sizes)
	if len(t.Shape) == 0 && given[0] != 0 && given[0] != 1 {
		return fmt.Errorf("expected the size 0 or 1 for '%s', but found %d", t, given[0])
	}
	if slices.Contains(given, 0) && slices.Max(given) > 0 {
		return fmt.Errorf("expected all sizes to be 0 if one is, but found %s", sizes)
	}
	for i, limit := range t.Shape {
		switch size := sizes.IntAt(i); {
		case size < 0 || size > limit:
			return fmt.Errorf("the size %d is out of bounds for dimension %d of '%s'", size, i, t)
		case dimAt(t, i).scalable && size != 0 && size != limit:
			return fmt.Errorf("expected 0 or %d for the scalable dimension %d of '%s', but found %d", limit, i, t, size)
		}
	}
	return nil
}

func verifyCreateMask(op store.Op) error {
	return common.CheckCount("sizes", op.NumOperands(), max(1, len(op.Result(0).Type().Shape)))
}
