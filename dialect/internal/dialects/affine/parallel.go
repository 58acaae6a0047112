package affine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	steps      = "steps"
	reductions = "reductions"
)

// A side is the lower or the upper bounds of a parallel loop. One map holds them all, and groups splits its results.
type side struct{ bounds, groups, extremum string }

func lowerSide() side { return side{"lowerBoundsMap", "lowerBoundsGroups", "max"} }
func upperSide() side { return side{"upperBoundsMap", "upperBoundsGroups", "min"} }

func reductionKinds(ctx *store.Context) *ods.Enum { return ctx.Defs().Enum("arith.AtomicRMWKind") }

func parseParallel(r *syntax.Reader, s *syntax.State) {
	var args []syntax.Argument
	r.Delimited("()", func() {
		args = append(args, r.ArgumentName())
		args[len(args)-1].Type = r.Ctx.Index
	})
	r.Expect("=")
	lowerSide().read(r, s)
	r.Expect("to")
	upperSide().read(r, s)
	s.Set(steps, common.IntList(r.Ctx.I64, readSteps(r, len(args))...))
	var kinds []int64
	if r.Accept("reduce") {
		r.Delimited("()", func() {
			at := r.Pos()
			name := readAttrOfKind(r, store.StringAttr, "the name of a reduction").Text
			kind, ok := reductionKinds(r.Ctx).Value(name)
			if !ok {
				r.FailAtf(at, "expected one of the reductions %q, but found %q", reductionKinds(r.Ctx).Texts(), name)
			}
			kinds = append(kinds, int64(kind))
		})
	}
	s.Set(reductions, common.IntList(r.Ctx.I64, kinds...))
	s.AddResults(r.OptionalArrowTypes()...)
	s.AddRegion(r.Region(args))
	r.AttrDict(s)
}

func readSteps(r *syntax.Reader, loops int) []int64 {
	if !r.Accept("step") {
		return slices.Repeat([]int64{1}, loops)
	}
	var values []int64
	at := r.Pos()
	m, _ := builtin.ReadAffineOperands(r, "()")
	for _, result := range m.Results {
		if result.Kind != affine.Constant {
			r.FailAtf(at, "expected the steps to be constants")
		}
		values = append(values, result.Value)
	}
	return values
}

// inputs numbers the values that the bounds of one side use as dimensions, or those that they use as symbols.
type inputs struct {
	operands  []syntax.Operand
	positions map[syntax.Operand]int
}

func (in *inputs) add(operands []syntax.Operand) (positions []int) {
	for _, operand := range operands {
		name := syntax.Operand{Name: operand.Name, Index: operand.Index}
		if _, seen := in.positions[name]; !seen {
			in.positions[name], in.operands = len(in.operands), append(in.operands, operand)
		}
		positions = append(positions, in.positions[name])
	}
	return positions
}

func (b side) read(r *syntax.Reader, s *syntax.State) {
	var results []*affine.Expr
	var groups []int64
	dims, symbols := inputs{positions: map[syntax.Operand]int{}}, inputs{positions: map[syntax.Operand]int{}}
	r.Delimited("()", func() {
		brackets := builtin.OneExpression
		if r.Accept(b.extremum) {
			brackets = "()"
		}
		group, operands := builtin.ReadAffineOperands(r, brackets)
		dimAt, symbolAt := dims.add(operands[:group.Dims]), symbols.add(operands[group.Dims:])
		for _, result := range group.Results {
			results = append(results, result.Replace(func(input *affine.Expr) *affine.Expr {
				if input.Kind == affine.Dim {
					return affine.DimAt(dimAt[input.Value])
				}
				return affine.SymbolAt(symbolAt[input.Value])
			}))
		}
		groups = append(groups, int64(len(group.Results)))
	})
	s.Add(dims.operands...)
	s.Add(symbols.operands...)
	s.Set(b.bounds, r.Ctx.AffineMap(&affine.Map{Dims: len(dims.operands), Symbols: len(symbols.operands), Results: results}))
	s.Set(b.groups, r.Ctx.DenseInts(r.Ctx.Shaped(store.TensorType, []int64{int64(len(groups))}, r.Ctx.I32), groups))
}

// boundOperands splits the operands between the two sides.
func boundOperands(op store.Op) (lower, upper store.Range) {
	count := min(op.Attr(lowerSide().bounds).Map.Inputs(), op.NumOperands())
	return op.Operands().Slice(0, count), op.Operands().From(count)
}

func printParallel(w *syntax.Writer, op store.Op) {
	lower, upper := lowerSide(), upperSide()
	lowerOperands, upperOperands := boundOperands(op)
	w.Byte(' ')
	w.ValuesIn("()", op.Region(0).Entry().Args())
	w.Text(" = ")
	lower.write(w, op, lowerOperands)
	w.Text(" to ")
	upper.write(w, op, upperOperands)
	if strides := common.Ints(op.Attr(steps)); slices.ContainsFunc(strides, func(stride int64) bool { return stride != 1 }) {
		w.Text(" step (")
		w.Ints(strides)
		w.Byte(')')
	}
	if op.NumResults() > 0 {
		w.Text(" reduce (")
		w.List(op.NumResults(), func(i int) {
			name, _ := reductionKinds(op.Context()).Text(uint64(op.Attr(reductions).IntAt(i)))
			w.Quoted(name)
		})
		w.Byte(')')
		common.WriteParenResults(w, op)
	}
	common.WriteImplicitBody(w, op.Region(0))
	w.AttrDict(op, lower.bounds, lower.groups, upper.bounds, upper.groups, steps, reductions)
}

func (b side) write(w *syntax.Writer, op store.Op, operands store.Range) {
	group, groups := *op.Attr(b.bounds).Map, op.Attr(b.groups)
	rest := group.Results
	w.Byte('(')
	w.List(groups.Len(), func(i int) {
		size := groups.IntAt(i)
		group.Results, rest = rest[:size], rest[size:]
		if size > 1 {
			w.Text(b.extremum, "(")
			defer w.Byte(')')
		}
		builtin.WriteAffineOperands(w, &group, operands)
	})
	w.Byte(')')
}

func fitsParallel(op store.Op) bool {
	fits := func(b side, operands store.Range) bool {
		groups := op.Attr(b.groups).Type
		return groups.Kind == store.TensorType && len(groups.Shape) == 1 && readsBack(op.Attr(b.bounds).Map, operands)
	}
	lower, upper := boundOperands(op)
	return fits(lowerSide(), lower) && fits(upperSide(), upper)
}

func verifyParallel(op store.Op) error {
	loops := op.Attr(steps).Len()
	lower, upper := boundOperands(op)
	return cmp.Or(
		common.CheckIndexArgs(op.Region(0).Entry().Args(), loops),
		lowerSide().check(op, lower, loops),
		upperSide().check(op, upper, loops),
		common.CheckCount(reductions, op.Attr(reductions).Len(), op.NumResults()),
		common.CheckYield(op, op.Region(0), yield, "the body"),
	)
}

func (b side) check(op store.Op, operands store.Range, loops int) error {
	bounds, groups := op.Attr(b.bounds), op.Attr(b.groups)
	if err := common.CheckCount("groups in "+b.groups, groups.Len(), loops); err != nil {
		return err
	}
	total := 0
	for i := range loops {
		if groups.IntAt(i) < 1 {
			return fmt.Errorf("expected at least one bound in each of %s, but found %d", b.groups, groups.IntAt(i))
		}
		total += int(groups.IntAt(i))
	}
	return cmp.Or(common.CheckCount("results of "+b.bounds, len(bounds.Map.Results), total), checkDimsAndSymbols(op, bounds, operands))
}
