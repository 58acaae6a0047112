package stablehlo

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseReduce reads "(%x init: %zero) applies stablehlo.add across dimensions = [1] : type", or in place of what it
// applies a "reducer" at the end.
func parseReduce(r *syntax.Reader, s *syntax.State) {
	var inputs, initial []syntax.Operand
	r.List(func() {
		r.Expect("(")
		inputs = append(inputs, r.Operand())
		r.Expect("init", ":")
		initial = append(initial, r.Operand())
		r.Expect(")")
	})
	var applied *store.OpName
	if r.Accept("applies") {
		at := r.Pos()
		applied = r.Ctx.OpName(r.KeywordOrQuoted())
		if !mayBeApplied(applied) {
			r.FailAtf(at, "expected a commutative StableHLO op, such as 'stablehlo.add', but found '%s'", applied.Text)
		}
	}
	r.Expect("across", "dimensions", "=")
	dims := readDims(r)
	r.AttrDict(s)
	s.Set("dimensions", dims)
	r.Expect(":")
	signature := r.FunctionType()
	s.Add(r.SetTypes(append(inputs, initial...), signature.Inputs)...)
	s.AddResults(signature.Results...)
	if applied != nil {
		s.AddRegion(impliedBody(r, s, applied, signature.Inputs[0]))
		return
	}

	// The text pairs each accumulator with its element, and the block has all the accumulators first.
	var sides [2][]syntax.Argument
	for r.Expect("reducer"); r.Accept("("); r.Expect(")") {
		sides[0] = append(sides[0], r.Argument(false))
		r.Expect(",")
		sides[1] = append(sides[1], r.Argument(false))
	}
	s.AddRegion(r.Region(slices.Concat(sides[:]...)))
}

func mayBeApplied(name *store.OpName) bool {
	return strings.HasPrefix(name.Text, prefix) && name.Traits.Has(ods.Commutative)
}

func scalarOf(t *store.Type) *store.Type {
	if t.Kind != store.TensorType {
		return t
	}
	return hlo.Tensor(nil, t.Elem)
}

func impliedBody(r *syntax.Reader, s *syntax.State, applied *store.OpName, input *store.Type) store.Region {
	scalar := scalarOf(input)
	body, block := r.Editor.NewRegion(), r.Editor.NewBlock([]*store.Type{scalar, scalar})
	r.Editor.AppendBlock(body, block)
	combine := common.AppendImplicit(r, s, block, store.OpState{Name: applied, Operands: block.Args().AppendTo(nil), Types: []*store.Type{scalar}})
	common.AppendImplicit(r, s, block, store.OpState{Name: r.Ctx.OpName(returnName), Operands: []store.Value{combine.Result(0)}})
	return body
}

// appliedOp returns the op that the short form would name, or none if impliedBody would not give the body back.
func appliedOp(reduce store.Op) store.Op {
	block, scalar := reduce.Region(0).Entry(), scalarOf(reduce.Operand(0).Type())
	combine, end := block.First(), block.Last()
	isBare := func(op store.Op, operands store.Range) bool {
		return !op.Has(store.Opaque) && len(op.Attrs().Entries) == 0 && op.Props() == nil && allHaveType(operands, scalar) &&
			slices.Equal(op.Operands().AppendTo(nil), operands.AppendTo(nil))
	}
	if combine.Next() == end && block.NumArgs() == 2 && mayBeApplied(combine.Name()) && end.Is(returnName) && isBare(combine, block.Args()) && isBare(end, combine.Results()) {
		return combine
	}
	return store.Op{}
}

func printReduce(w *syntax.Writer, op store.Op) {
	n, applied := op.NumResults(), appliedOp(op)
	w.List(n, func(i int) {
		w.Byte('(')
		w.Value(op.Operand(i))
		w.Text(" init: ")
		w.Value(op.Operand(n + i))
		w.Byte(')')
	})
	if applied.Exists() {
		w.Text(" applies ", applied.Name().Text)
	}
	w.Text(" across dimensions = ")
	hlo.WriteDims(w, "[]", op.Attr("dimensions"))
	w.AttrDict(op, "dimensions")
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
	if applied.Exists() {
		return
	}
	w.Newline()
	w.Text(" reducer")
	body := op.Region(0)
	for i := range n {
		w.Byte('(')
		w.List(2, func(side int) { w.Argument(body.Entry().Arg(side*n+i), nil) })
		w.Text(") ")
	}
	w.Byte(' ')
	w.Region(body, syntax.HideEntryArgs)
}
