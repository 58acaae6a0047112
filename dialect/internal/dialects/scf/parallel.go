package scf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The operand groups of scf.parallel and scf.forall.
const (
	lowerBounds = iota
	upperBounds
	steps
	initialValues
)

const inParallel = "scf.forall.in_parallel"

// boundLeads holds what comes ahead of the lower bounds, the upper bounds and the steps.
func boundLeads() [3]string { return [...]string{"=", "to", "step"} }

func staticBounds() [3]string {
	return [...]string{"staticLowerBound", "staticUpperBound", "staticStep"}
}

func readInductionVariables(r *syntax.Reader) []syntax.Argument {
	var args []syntax.Argument
	r.Delimited("()", func() {
		arg := r.ArgumentName()
		arg.Type = r.Ctx.Index
		args = append(args, arg)
	})
	return args
}

func parseParallel(r *syntax.Reader, s *syntax.State) {
	args := readInductionVariables(r)
	for _, lead := range boundLeads() {
		r.Expect(lead)
		at, bounds := r.Pos(), r.OperandsIn("()")
		if len(bounds) != len(args) {
			r.FailAtf(at, "expected %d values, one for each induction variable, but found %d", len(args), len(bounds))
		}
		s.AddAs(r.Ctx.Index, bounds...)
	}
	var initial []syntax.Operand
	if r.Accept("init") {
		initial = r.OperandsIn("()")
	}
	s.AddResults(r.OptionalArrowTypes()...)
	s.Add(r.SetTypes(initial, s.Types)...)
	body := r.Region(args)
	if block := common.EnsureBlock(r, body); common.LacksTerminator(block) {
		common.AppendImplicit(r, s, block, store.OpState{Name: r.Ctx.OpName("scf.reduce")})
	}
	s.AddRegion(body)
	r.AttrDict(s)
	r.SetSegments(s, len(args), len(args), len(args), len(initial))
}

func printParallel(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.ValuesIn("()", op.Region(0).Entry().Args())
	for group, lead := range boundLeads() {
		w.Text(" ", lead, " ")
		w.ValuesIn("()", op.OperandGroup(group))
	}
	if initial := op.OperandGroup(initialValues); initial.Len() > 0 {
		w.Text(" init ")
		w.ValuesIn("()", initial)
	}
	w.OptionalArrowTypes(op.Results().Types())
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.AttrDict(op, ods.OperandSegmentSizes)
}

func verifyParallel(op store.Op) error {
	rank := op.OperandGroup(steps).Len()
	if rank == 0 {
		return errors.New("expected at least one induction variable, but found none")
	}
	for _, step := range op.OperandGroup(steps).All() {
		if value, ok := common.ConstantInt(step); ok && value <= 0 {
			return fmt.Errorf("expected a positive step, but found %d", value)
		}
	}
	reduce, err := common.Ending(op.Region(0), "scf.reduce", "the body")
	if err != nil {
		return err
	}
	return cmp.Or(
		common.CheckCount("lower bounds", op.OperandGroup(lowerBounds).Len(), rank),
		common.CheckCount("upper bounds", op.OperandGroup(upperBounds).Len(), rank),
		common.CheckIndexArgs(reduce.Block().Args(), rank),
		common.CheckLike("initial value", op.OperandGroup(initialValues), op.Results(), "the results"),
		common.CheckLike("reduced value", reduce.Operands(), op.Results(), "the results"))
}

func verifyReduce(op store.Op) error {
	if err := common.CheckCount("regions, one for each operand", op.NumRegions(), op.NumOperands()); err != nil {
		return err
	}
	for i, operand := range op.Operands().All() {
		last, err := common.Ending(op.Region(i), "scf.reduce.return", "each region")
		if err != nil {
			return err
		}
		t := operand.Type()
		if err := cmp.Or(
			common.CheckTypes("block argument", last.Block().Args(), []*store.Type{t, t}, "the reduced value"),
			common.CheckTypes("returned value", last.Operands(), []*store.Type{t}, "the reduced value")); err != nil {
			return err
		}
	}
	return nil
}

func parseForall(r *syntax.Reader, s *syntax.State) {
	args := readInductionVariables(r)
	var bounds [3]common.IndexList
	if r.Accept("in") {
		bounds[lowerBounds].Static = r.Ctx.IntArray(r.Ctx.I64, make([]int64, len(args))...)
		bounds[upperBounds] = common.ReadIndexList(r, "()")
		bounds[steps].Static = r.Ctx.IntArray(r.Ctx.I64, slices.Repeat([]int64{1}, len(args))...)
	} else {
		for group, lead := range boundLeads() {
			r.Expect(lead)
			bounds[group] = common.ReadIndexList(r, "()")
		}
	}
	var shared []syntax.Argument
	var outputs []syntax.Operand
	if r.Accept("shared_outs") {
		shared, outputs = r.Assignments()
		s.AddResults(r.OptionalArrowTypes()...)
		common.SetAssignedTypes(r, shared, outputs, s.Types)
	}
	for _, list := range bounds {
		list.RequireFixed(r)
		s.AddAs(r.Ctx.Index, list.Operands...)
	}
	s.Add(outputs...)
	s.AddRegion(r.Region(append(args, shared...)))
	r.AttrDict(s)
	for group, name := range staticBounds() {
		s.Set(name, bounds[group].Static)
	}
	r.SetSegments(s, len(bounds[lowerBounds].Operands), len(bounds[upperBounds].Operands), len(bounds[steps].Operands), len(outputs))
}

func printForall(w *syntax.Writer, op store.Op) {
	static, body := staticBounds(), op.Region(0)
	args, rank := body.Entry().Args(), op.Attr(static[steps]).Len()
	w.Byte(' ')
	w.ValuesIn("()", args.Slice(0, rank))
	if allEqual(op.Attr(static[lowerBounds]), 0) && allEqual(op.Attr(static[steps]), 1) {
		w.Text(" in ")
		common.WriteIndexList(w, "()", op.OperandGroup(upperBounds), op.Attr(static[upperBounds]))
	} else {
		for group, lead := range boundLeads() {
			w.Text(" ", lead, " ")
			common.WriteIndexList(w, "()", op.OperandGroup(group), op.Attr(static[group]))
		}
	}
	writeCarried(w, op, "shared_outs", args.From(rank), op.OperandGroup(initialValues))
	if op.NumResults() == 0 {
		common.WriteImplicitBody(w, body)
	} else {
		w.Byte(' ')
		w.Region(body, syntax.HideEntryArgs)
	}
	w.AttrDict(op, ods.OperandSegmentSizes, static[lowerBounds], static[upperBounds], static[steps])
}

func allEqual(array *store.Attr, value int64) bool {
	for i := range array.Len() {
		if array.IntAt(i) != value {
			return false
		}
	}
	return true
}

func verifyForall(op store.Op) error {
	rank, outputs := op.Attr(staticBounds()[lowerBounds]).Len(), op.OperandGroup(initialValues)
	for group, what := range [...]string{"lower bounds", "upper bounds", "steps"} {
		static := op.Attr(staticBounds()[group])
		if err := cmp.Or(common.CheckCount(what, static.Len(), rank), common.CheckIndexList(what, op.OperandGroup(group), static)); err != nil {
			return err
		}
	}
	last, err := common.Ending(op.Region(0), inParallel, "the body")
	if err != nil {
		return err
	}
	args := last.Block().Args()
	return cmp.Or(
		common.CheckCount("results, one for each output", op.NumResults(), outputs.Len()),
		common.CheckIndexArgs(args.Slice(0, rank), rank),
		common.CheckLike("shared argument", args.From(rank), outputs, "the outputs"),
		common.CheckLike("result", op.Results(), outputs, "the outputs"))
}

func parseInParallel(r *syntax.Reader, s *syntax.State) {
	body := r.Region(nil)
	common.EnsureBlock(r, body)
	s.AddRegion(body)
	r.AttrDict(s)
}

func printInParallel(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.AttrDict(op)
}

func verifyInParallel(op store.Op) error {
	if err := common.CheckCount("block arguments", op.Region(0).Entry().NumArgs(), 0); err != nil {
		return err
	}
	for nested := range op.Region(0).Entry().Ops() {
		// A loaded dialect may attach the interface in C++.
		if def := nested.Def(); def != nil && def.Span.Source == nil && !def.HasTrait("ParallelCombiningOpInterface") {
			return fmt.Errorf("expected only ops such as 'tensor.parallel_insert_slice' in its region, but found '%s'", def.Name)
		}
		if !nested.Is("tensor.parallel_insert_slice") || nested.NumOperands() < 2 {
			continue
		}
		if dest := nested.Operand(1); !dest.IsArgument() || dest.Block() != op.Block() {
			return errors.New("expected each slice to be inserted into one of the loop's 'shared_outs'")
		}
	}
	return nil
}
