package emitc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const doNotInline = "do_not_inline"

// parseBlock reads a region that has a block even if nothing is in it.
func parseBlock(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Regions = []store.Region{r.Region(nil)}
	common.EnsureBlock(r, args[0].Regions[0])
}

func printBlock(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Region(args[0].Regions[0], 0) }

func fitsCases(args []*syntax.Slot) bool {
	hasArgs := func(region store.Region) bool { return region.IsEmpty() || region.Entry().NumArgs() > 0 }
	return args[0].Attr.Len() == len(args[1].Regions) && !slices.ContainsFunc(args[1].Regions, hasArgs)
}

// parseFor reads "%i = %from to %to step %step : type { ... }", where the type may be left out if it is index.
func parseFor(r *syntax.Reader, s *syntax.State) {
	counter := r.ArgumentName()
	var bounds [3]syntax.Operand
	for i, lead := range [...]string{"=", "to", "step"} {
		r.Expect(lead)
		bounds[i] = r.Operand()
	}
	counter.Type = r.Ctx.Index
	if r.AcceptByte(':') {
		counter.Type = r.Type()
	}
	s.AddAs(counter.Type, bounds[:]...)
	s.AddRegion(r.Region([]syntax.Argument{counter}))
	r.AttrDict(s)
}

func printFor(w *syntax.Writer, op store.Op) {
	body := op.Region(0)
	counter := body.Entry().Arg(0)
	w.Byte(' ')
	w.Value(counter)
	for i, lead := range [...]string{" = ", " to ", " step "} {
		w.Text(lead)
		w.Value(op.Operand(i))
	}
	w.Byte(' ')
	if counter.Type() != w.Ctx.Index {
		w.ColonType(counter.Type())
		w.Byte(' ')
	}
	w.Region(body, syntax.HideEntryArgs|common.ImplicitEnd(body))
	w.AttrDict(op)
}

func fitsFor(op store.Op) bool {
	args := op.Region(0).Entry().Args()
	return args.Len() == 1 && !slices.ContainsFunc(op.Operands().Types(), func(t *store.Type) bool { return t != args.At(0).Type() })
}

// parseExpression reads "%a, %b noinline : (t, u) -> v { ... }". The region's arguments have the names of the operands.
func parseExpression(r *syntax.Reader, s *syntax.State) {
	operands := r.Operands()
	if r.Accept("noinline") {
		s.Set(doNotInline, r.Ctx.Unit)
	}
	r.Expect(":")
	t := r.FunctionType()
	s.Add(r.SetTypes(operands, t.Inputs)...)
	s.AddResults(t.Results...)
	args := make([]syntax.Argument, len(operands))
	for i, operand := range operands {
		if operand.Index > 0 {
			r.FailAtf(operand.At, "'%s#%d' cannot name an argument of the expression; write the op in generic syntax", operand.Name, operand.Index)
		}
		args[i] = syntax.Argument{Name: operand.Name, At: operand.At, Type: operand.Type}
	}
	s.AddRegion(r.ShadowingRegion(args))
}

// printExpression also writes noinline, which upstream reads and forgets to print.
func printExpression(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Values(op.Operands())
	if op.Attr(doNotInline) != nil {
		w.Text(" noinline")
	}
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
	w.Byte(' ')
	w.Shadow(op.Region(0), op.Operands())
	w.Region(op.Region(0), syntax.HideEntryArgs)
}

// fitsExpression reports whether each operand has a name of its own to lend to its argument.
func fitsExpression(op store.Op) bool {
	seen := map[store.Value]bool{}
	for _, operand := range op.Operands().All() {
		if seen[operand] || !operand.IsArgument() && operand.Definer().Exists() && operand.Definer().NumResults() > 1 {
			return false
		}
		seen[operand] = true
	}
	return common.HasOnlyInherent(op) && slices.Equal(op.Region(0).Entry().Args().Types(), op.Operands().Types())
}
