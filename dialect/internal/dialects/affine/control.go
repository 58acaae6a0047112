package affine

import (
	"cmp"
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	condition  = "condition"
	lowerBound = "lowerBoundMap"
	upperBound = "upperBoundMap"
	step       = "step"
)

func parseIf(r *syntax.Reader, s *syntax.State) {
	set := readAttrOfKind(r, store.IntegerSetAttr, "an integer set")
	s.Set(condition, set)
	readInputs(r, s, set)
	s.AddResults(r.OptionalArrowTypes()...)
	common.ReadThenElse(r, s)
	r.AttrDict(s)
}

func printIf(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	writeApplied(w, op.Attr(condition), op.Operands())
	w.OptionalArrowTypes(op.Results().Types())
	common.WriteThenElse(w, op)
	w.AttrDict(op, condition)
}

func verifyIf(op store.Op) error {
	err := cmp.Or(checkDimsAndSymbols(op, op.Attr(condition), op.Operands()), common.CheckYield(op, op.Region(0), yield, "the first region"))
	if err != nil || op.Region(1).IsEmpty() {
		return err
	}
	return common.CheckYield(op, op.Region(1), yield, "the else region")
}

func parseFor(r *syntax.Reader, s *syntax.State) {
	args := append(make([]syntax.Argument, 0, 4), r.ArgumentName())
	args[0].Type = r.Ctx.Index
	r.Expect("=")
	lower := readBound(r, s, lowerBound, "max")
	r.Expect("to")
	upper := readBound(r, s, upperBound, "min")
	stride := int64(1)
	if r.Accept(step) {
		at := r.Pos()
		a := r.TypedAttr(r.Ctx.Index)
		stride = a.Int
		if a.Kind != store.IntegerAttr || stride < 0 {
			r.FailAtf(at, "expected a positive integer as the step, but found '%s'", a)
		}
	}
	s.Set(step, r.Ctx.Int(r.Ctx.Index, stride))
	if r.Accept("iter_args") {
		carried, initial := r.Assignments()
		r.Expect("->")
		s.AddResults(r.ResultTypes()...)
		common.SetAssignedTypes(r, carried, initial, s.Types)
		s.Add(initial...)
		args = append(args, carried...)
	}
	r.SetSegments(s, lower, upper, len(args)-1)
	s.AddRegion(r.Region(args))
	r.AttrDict(s)
}

// readBound reads a value, an integer or an applied map, and returns how many operands that adds.
func readBound(r *syntax.Reader, s *syntax.State, name, extremum string) int {
	hasExtremum := r.Accept(extremum)
	if r.AtOperand() {
		s.AddAs(r.Ctx.Index, r.Operand())
		s.Set(name, r.Ctx.AffineMap(&affine.Map{Symbols: 1, Results: []*affine.Expr{affine.SymbolAt(0)}}))
		return 1
	}
	at := r.Pos()
	bound := r.OptionalAttr(r.Ctx.Index)
	switch {
	case bound == nil:
		r.Expected("a value, an integer or an affine map as the bound")
	case bound.Kind == store.IntegerAttr:
		s.Set(name, r.Ctx.AffineMap(&affine.Map{Results: []*affine.Expr{affine.Const(bound.Int)}}))
		return 0
	case bound.Kind != store.AffineMapAttr:
		r.FailAtf(at, "expected a value, an integer or an affine map as the bound, but found '%s'", bound)
	case len(bound.Map.Results) > 1 && !hasExtremum:
		r.FailAtf(at, "expected '%s' ahead of a bound with several results", extremum)
	}
	s.Set(name, bound)
	return readInputs(r, s, bound)
}

func printFor(w *syntax.Writer, op store.Op) {
	args := op.Region(0).Entry().Args()
	w.Byte(' ')
	w.Value(args.At(0))
	w.ArgLoc(args.At(0))
	w.Text(" = ")
	writeBound(w, op.Attr(lowerBound), op.OperandGroup(0), "max ")
	w.Text(" to ")
	writeBound(w, op.Attr(upperBound), op.OperandGroup(1), "min ")
	if stride := op.Attr(step).Int; stride != 1 {
		w.Text(" step ")
		w.Int(stride)
	}
	if op.NumResults() > 0 {
		w.Text(" iter_args")
		w.Assignments(args.From(1), op.OperandGroup(2))
		common.WriteParenResults(w, op)
	}
	common.WriteImplicitBody(w, op.Region(0))
	w.AttrDict(op, lowerBound, upperBound, step, ods.OperandSegmentSizes)
}

func writeBound(w *syntax.Writer, bound *store.Attr, operands store.Range, extremum string) {
	switch m := bound.Map; {
	case len(m.Results) > 1:
		w.Text(extremum)
	case m.Inputs() == 0 && m.Results[0].Kind == affine.Constant:
		w.Int(m.Results[0].Value)
		return
	case m.Inputs() == 1 && m.Results[0].Kind == affine.Symbol:
		w.Value(operands.At(0))
		return
	}
	writeApplied(w, bound, operands)
}

func stepsForward(op store.Op) bool { return op.Attr(step).Int >= 0 }

func verifyFor(op store.Op) error {
	args := op.Region(0).Entry().Args()
	if args.Len() == 0 {
		return errors.New("expected the induction variable as the first argument of the body, but found no argument")
	}
	return cmp.Or(
		common.CheckIndexArgs(args.Slice(0, 1), 1),
		checkLoopBound(op, op.Attr(lowerBound), op.OperandGroup(0)),
		checkLoopBound(op, op.Attr(upperBound), op.OperandGroup(1)),
		common.CheckLike("initial value", op.OperandGroup(2), op.Results(), "the results"),
		common.CheckLike("carried argument", args.From(1), op.Results(), "the results"),
		common.CheckYield(op, op.Region(0), yield, "the body"),
	)
}

func checkLoopBound(op store.Op, m *store.Attr, operands store.Range) error {
	return cmp.Or(checkBound(m, operands), checkDimsAndSymbols(op, m, operands))
}
