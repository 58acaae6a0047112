package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func parseExecuteRegion(r *syntax.Reader, s *syntax.State) {
	s.AddResults(r.OptionalArrowTypes()...)
	noInline := r.Accept("no_inline")
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
	if noInline {
		s.Set("no_inline", r.Ctx.Unit)
	}
}

func printExecuteRegion(w *syntax.Writer, op store.Op) {
	w.OptionalArrowTypes(op.Results().Types())
	if op.Attr("no_inline") != nil {
		w.Text(" no_inline")
	}
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.AttrDict(op, "no_inline")
}

func verifyExecuteRegion(op store.Op) error {
	body := op.Region(0)
	if body.IsEmpty() {
		return errors.New("expected at least one block in the region, but found none")
	}
	for block := range body.Blocks() {
		if last := block.Last(); last.Is(yield) {
			if err := common.CheckLike("yielded value", last.Operands(), op.Results(), "the results"); err != nil {
				return err
			}
		}
	}
	return common.CheckCount("arguments of the entry block", body.Entry().NumArgs(), 0)
}

func parseIf(r *syntax.Reader, s *syntax.State) {
	s.AddAs(r.Ctx.I1, r.Operand())
	s.AddResults(r.OptionalArrowTypes()...)
	common.ReadThenElse(r, s)
	r.AttrDict(s)
}

func printIf(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	common.WriteParenResults(w, op)
	common.WriteThenElse(w, op)
	w.AttrDict(op)
}

func verifyIf(op store.Op) error {
	if op.Region(1).IsEmpty() && op.NumResults() > 0 {
		return errors.New("expected an 'else' region, since there are results")
	}
	if err := checkBranch(op, op.Region(0), "the 'then' region"); err != nil || op.Region(1).IsEmpty() {
		return err
	}
	return checkBranch(op, op.Region(1), "the 'else' region")
}

func checkBranch(op store.Op, branch store.Region, what string) error {
	if err := common.CheckYield(op, branch, yield, what); err != nil {
		return err
	}
	return common.CheckCount("block arguments", branch.Entry().NumArgs(), 0)
}

func parseCases(r *syntax.Reader, args []*syntax.Slot) {
	var values []int64
	for r.Accept("case") {
		values = append(values, r.Int())
		args[1].Regions = append(args[1].Regions, r.Region(nil))
	}
	args[0].Attr = r.Ctx.IntArray(r.Ctx.I64, values...)
}

func printCases(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	for i, region := range args[1].Regions {
		w.Newline()
		w.Text("case ")
		w.Int(args[0].Attr.IntAt(i))
		w.Byte(' ')
		w.Region(region, syntax.HideEntryArgs)
	}
}

func verifyIndexSwitch(op store.Op) error {
	values := common.Ints(op.Attr("cases"))
	if err := common.CheckCount("case regions, one for each value", op.NumRegions()-1, len(values)); err != nil {
		return err
	}
	slices.Sort(values)
	for i := 1; i < len(values); i++ {
		if values[i] == values[i-1] {
			return fmt.Errorf("expected distinct case values, but found %d twice", values[i])
		}
	}
	for region := range op.Regions() {
		if err := checkBranch(op, region, "each region"); err != nil {
			return err
		}
	}
	return nil
}
