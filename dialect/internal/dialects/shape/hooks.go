// Package shape holds what the shape dialect keeps in code and not in its definitions.
package shape

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	shapeType      = "shape.shape"
	sizeType       = "shape.size"
	valueShapeType = "shape.value_shape"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	arithmetic := syntax.Op{Infer: inferring(2, sizeOrIndex), Verify: verifyErrorsKept}
	measure := syntax.Op{Infer: inferring(1, sizeOrIndex), Verify: verifyErrorsKept}
	extremum := syntax.Op{Infer: inferring(2, commonOrSize)}
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"shape.add":                arithmetic,
		"shape.div":                arithmetic,
		"shape.mul":                arithmetic,
		"shape.max":                extremum,
		"shape.min":                extremum,
		"shape.num_elements":       measure,
		"shape.rank":               measure,
		"shape.dim":                {Infer: inferring(2, func(_ *store.Context, operands []*store.Type) *store.Type { return operands[1] })},
		"shape.get_extent":         {Infer: inferring(2, func(ctx *store.Context, _ []*store.Type) *store.Type { return ctx.Index }), Verify: verifyErrorsKept},
		"shape.meet":               {Infer: inferring(2, meet)},
		"shape.shape_of":           {Infer: inferring(1, shapeOf), Verify: verifyShapeOf},
		"shape.assuming_all":       {Verify: needsOperands(1)},
		"shape.cstr_broadcastable": {Verify: needsOperands(2)},
		"shape.broadcast":          {Verify: verifyErrorsKept},

		"shape.assuming":         {Parse: parseAssuming, Print: printAssuming, Verify: verifyAssuming},
		"shape.const_shape":      {Verify: verifyConstShape, Parse: parseConstShape, Print: printConstShape, Fits: isFlatShape, Infer: inferConstShape},
		"shape.const_size":       {Names: common.NamedByValue("c")},
		"shape.func":             common.DeclarableFunction(),
		"shape.function_library": {Parse: parseLibrary, Print: printLibrary},
		"shape.reduce":           {Parse: parseReduce, Print: printReduce, Verify: verifyReduce},
	}}
}

func parseAssuming(r *syntax.Reader, s *syntax.State) {
	s.AddAs(r.Ctx.DialectType("shape.witness"), r.Operand())
	s.AddResults(r.OptionalArrowTypes()...)
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
}

func printAssuming(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	common.WriteParenResults(w, op)
	w.Byte(' ')
	w.Region(op.Region(0), common.ImplicitEnd(op.Region(0)))
	w.AttrDict(op)
}

func verifyAssuming(op store.Op) error {
	return common.CheckYield(op, op.Region(0), "shape.assuming_yield", "the body")
}

func parseConstShape(r *syntax.Reader, s *syntax.State) {
	r.AttrDict(s)
	var extents []int64
	r.Delimited("[]", func() { extents = append(extents, r.Int()) })
	s.Set("shape", r.Ctx.DenseInts(extentTensor(r.Ctx, int64(len(extents))), extents))
	s.AddResults(r.ColonType())
}

func printConstShape(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.AttrDict(op, "shape")
	w.Byte('[')
	w.Ints(common.Ints(op.Attr("shape")))
	w.Byte(']')
	w.ColonType(op.Result(0).Type())
}

// isFlatShape also keeps a short splat from being written out at any length.
func isFlatShape(op store.Op) bool {
	const longestSplat = 1 << 10
	shape := op.Attr("shape")
	return shape.Type == extentTensor(op.Context(), int64(shape.Len())) && (!shape.Splat || shape.Len() <= longestSplat)
}

func parseLibrary(r *syntax.Reader, s *syntax.State) {
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	r.AttrDictWithKeyword(s)
	s.AddRegion(r.Region(nil))
	r.Expect("mapping")
	s.Set("mapping", r.Attr())
}

func printLibrary(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.SymbolName(op.Attr(common.SymbolName).Text)
	w.AttrDictWithKeyword(op, common.SymbolName, "mapping")
	w.Byte(' ')
	w.Region(op.Region(0), syntax.LabelEmptyEntry)
	w.Text(" mapping ")
	w.Attr(op.Attr("mapping"))
}

// parseReduce takes the comma that upstream writes even when there are no initial values.
func parseReduce(r *syntax.Reader, s *syntax.State) {
	r.Expect("(")
	shape := r.Operand()
	var initial []syntax.Operand
	if r.AcceptByte(',') {
		initial = r.Operands()
	}
	r.Expect(")")
	s.AddAs(r.ColonType(), shape)
	s.AddResults(r.OptionalArrowTypes()...)
	s.Add(r.SetTypes(initial, s.Types)...)
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
}

func printReduce(w *syntax.Writer, op store.Op) {
	w.ValuesIn("()", op.Operands())
	w.ColonType(op.Operand(0).Type())
	w.OptionalArrowTypes(op.Results().Types())
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.AttrDict(op)
}

func verifyReduce(op store.Op) error {
	if err := common.CheckYield(op, op.Region(0), "shape.yield", "the body"); err != nil {
		return err
	}
	initial := op.Operands().From(1)
	wanted := initial.AppendTypes([]*store.Type{op.Context().Index, sizeOrIndex(op.Context(), op.Operands().Slice(0, 1).Types())})
	return cmp.Or(
		common.CheckTypes("block argument", op.Region(0).Entry().Args(), wanted, "an index, an extent and the initial values"),
		common.CheckLike("result", op.Results(), initial, "the initial values"))
}
