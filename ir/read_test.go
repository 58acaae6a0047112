package ir_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func find(t *testing.T, m *ir.Module, name string) ir.Op {
	t.Helper()
	ops := slices.Collect(m.Walk())
	i := slices.IndexFunc(ops, func(op ir.Op) bool { return op.Name() == name })
	require.GreaterOrEqual(t, i, 0, name)
	return ops[i]
}

// got returns what an accessor gives, or the zero value if it does not apply.
func got[T any](value T, ok bool) (result T) {
	if ok {
		return value
	}
	return result
}

func TestConstant(t *testing.T) {
	for text, want := range map[string]string{
		`arith.constant 7 : i32`:                                                   "7 : i32",
		`arith.constant dense<1> : vector<2xi8>`:                                   "dense<1> : vector<2xi8>",
		`llvm.mlir.constant(7 : index) : i64`:                                      "7 : i64",
		`"spirv.Constant"() <{value = 7 : i32}> : () -> i32`:                       "7 : i32",
		`"tosa.const"() <{values = dense<7> : tensor<2xi8>}> : () -> tensor<2xi8>`: "dense<7> : tensor<2xi8>",
		`"tf.Const"() {value = dense<7> : tensor<i8>} : () -> tensor<i8>`:          "dense<7> : tensor<i8>",
		`"mhlo.const"() {value = dense<7> : tensor<i8>} : () -> tensor<i8>`:        "dense<7> : tensor<i8>",
		`"mhlo.constant"() <{value = dense<7> : tensor<i8>}> : () -> tensor<i8>`:   "dense<7> : tensor<i8>",
		`"onnx.Constant"() {value = dense<7> : tensor<i8>} : () -> tensor<i8>`:     "dense<7> : tensor<i8>",
		`"onnx.Constant"() {value_ints = [1, 2]} : () -> tensor<2xi64>`:            "[1, 2]",
		`"toy.counter"() {value = 7 : i32} : () -> i32`:                            "",
		`ub.poison : i32`: "",
	} {
		t.Run(text, func(t *testing.T) {
			m, err := parser.Parse("in.mlir", []byte("%c = "+text))
			require.NoError(t, err)
			value := slices.Collect(m.Walk())[0].Constant()
			if require.Equal(t, want != "", value.IsValid()); value.IsValid() {
				require.Equal(t, want, value.String())
			}
		})
	}
}

func TestTypes(t *testing.T) {
	m := parse("")
	read := func(text string) ir.Type { return must(parser.Type(m, text)) }
	for text, kind := range map[string]ir.TypeKind{
		"i1": ir.IntegerType, "index": ir.IndexType, "f8E5M2": ir.FloatType, "none": ir.NoneType, "complex<f32>": ir.ComplexType,
		"tuple<>": ir.TupleType, "() -> ()": ir.FunctionType, "vector<2xi1>": ir.VectorType, "tensor<*xi1>": ir.TensorType,
		"memref<i1>": ir.MemRefType, "!llvm.ptr": ir.DialectType, "!toy.box<1>": ir.DialectType,
	} {
		require.Equal(t, kind, read(text).Kind(), text)
		require.Equal(t, text, read(text).String())
	}
	require.True(t, read("tensor< 4 x f32 >") == read("tensor<4xf32>"))
	require.True(t, read("si8").IsSigned() && read("ui8").IsUnsigned() && !read("i8").IsSigned())

	_, ranked := read("tensor<*xf32>").Shape()
	require.False(t, ranked)
	require.Equal(t, []bool{false, true}, read("vector<2x[4]xf32>").Scalable())
	require.Equal(t, "sparse", got(read(`tensor<2xf32, "sparse">`).Encoding().Text()))

	buffer := read("memref<?x4xf16, strided<[8, 1]>, 3>")
	require.Equal(t, []int64{ir.Dynamic, 4}, got(buffer.Shape()))
	require.Equal(t, "strided<[8, 1]>", buffer.Layout().String())
	require.EqualValues(t, 3, got(buffer.MemorySpace().Int()))
	require.False(t, read("memref<4xf16>").Layout().IsValid())

	function := read("(i1, f32) -> index")
	require.True(t, slices.Equal([]ir.Type{read("i1"), read("f32")}, function.Inputs()))
	require.True(t, slices.Equal([]ir.Type{read("index")}, function.Results()))

	require.Equal(t, "toy.box", read("!toy.box<1>").Name())
	require.Equal(t, "llvm.ptr", read("!llvm.ptr<3>").Name())
	require.EqualValues(t, 3, got(read("!llvm.ptr<3>").Param("addressSpace").Int()))
	require.False(t, read("i8").Param("addressSpace").IsValid())
}

func TestAttrs(t *testing.T) {
	m := parse("")
	read := func(text string) ir.Attr { return must(parser.Attr(m, text)) }
	for text, kind := range map[string]ir.AttrKind{
		"unit": ir.UnitAttr, "true": ir.IntegerAttr, "1.0": ir.FloatAttr, `"s"`: ir.StringAttr, "i8": ir.TypeAttr, "[]": ir.ArrayAttr,
		"{}": ir.DictionaryAttr, "@f": ir.SymbolRefAttr, "affine_map<() -> ()>": ir.AffineMapAttr,
		"affine_set<(i) : (i >= 0)>": ir.IntegerSetAttr, "array<i8: 1>": ir.DenseArrayAttr, "dense<1> : tensor<i8>": ir.DenseElementsAttr,
		"loc(unknown)": ir.LocationAttr, "#toy.flag": ir.DialectAttr, "#arith.fastmath<fast>": ir.DialectAttr,
		"strided<[1]>": ir.OtherAttr, "sparse<[[0]], [1]> : tensor<2xi8>": ir.OtherAttr, "distinct[0]<1>": ir.OtherAttr,
	} {
		require.Equal(t, kind, read(text).Kind(), text)
	}

	require.EqualValues(t, -1, got(read("255 : i8").Int()))
	require.EqualValues(t, 255, got(read("255 : ui8").Int()))
	require.EqualValues(t, 1, got(read("true").Int()))
	huge := read("18446744073709551615 : ui64")
	_, fits := huge.Int()
	require.False(t, fits)
	require.Equal(t, "18446744073709551615", got(huge.BigInt()).String())
	_, isInt := ir.Attr{}.Int()
	require.False(t, isInt)

	require.Equal(t, 0.5, got(read("0.5 : bf16").Float()))
	require.Equal(t, "a\n", got(read(`"a\0A"`).Text()))
	require.Equal(t, "f32", got(read("f32").AsType()).String())
	require.Equal(t, []string{"a", "b"}, got(read("@a::@b").Symbol()))
	require.Equal(t, "reduction", got(read("#linalg.iterator_type<reduction>").Enum()))
	require.Equal(t, "toy.flag", read("#toy.flag<x>").Name())
	require.Equal(t, []string{"a", "b"}, slices.Sorted(maps.Keys(maps.Collect(read("{b = 2, a}").Entries()))))
	require.EqualValues(t, 2, got(read("{b = 2, a}").Get("b").Int()))

	require.EqualValues(t, 3, got(read("dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>").At(2).Int()))
	require.EqualValues(t, 2, got(read(`dense<"0x01000200"> : tensor<2xi16>`).At(1).Int()))
	require.Equal(t, 2.0, got(read("dense<(1.0, 2.0)> : tensor<complex<f32>>").At(0).At(1).Float()))
	splat := read("dense<[5, 5, 5]> : tensor<3xi8>")
	require.True(t, splat.IsSplat())
	require.Equal(t, 3, splat.Len())
	require.Panics(t, func() { splat.At(3) })

	require.Equal(t, ir.AffineMap{
		Dims: 1, Symbols: 1, Equalities: []bool{true},
		Results: []ir.AffineExpr{{Kind: ir.AffineAdd, Left: &ir.AffineExpr{Kind: ir.AffineDim}, Right: &ir.AffineExpr{Kind: ir.AffineSymbol}}},
	}, got(read("affine_set<(i)[n] : (i + n == 0)>").AffineMap()))

	i8, f32 := must(parser.Type(m, "i8")), must(parser.Type(m, "f32"))
	require.True(t, read(`[1 : i8, 0.5 : f32, "s"]`) == m.NewArray(m.NewInt(i8, 257), m.NewFloat(f32, 0.5), m.NewString("s")))
}

func TestAResourceIsDenseElements(t *testing.T) {
	op := find(t, parse(`"t.w"() {kept = dense_resource<w> : tensor<2xi8>, gone = dense_resource<__elided__> : tensor<2xi8>} : () -> ()
		{-# dialect_resources: {builtin: {w: "0x010000000709"}} #-}`), "t.w")
	require.Equal(t, ir.DenseElementsAttr, op.Attr("kept").Kind())
	require.Equal(t, int64(9), got(op.Attr("kept").At(1).Int()))
	require.Equal(t, ir.OtherAttr, op.Attr("gone").Kind())
	require.Zero(t, op.Attr("gone").Len())
}

func TestStructure(t *testing.T) {
	m := parse(`func.func @f(%c: i1, %x: i32) -> i32 {
  %low, %high = arith.mulsi_extended %x, %x {note} : i32 loc("here")
  %less = arith.cmpi slt, %low, %x {note} : i32
  toy.show %less
  cf.cond_br %c, ^done(%high : i32), ^done(%x : i32)
^done(%r: i32):
  return %r : i32
}`)
	function, product, branch := find(t, m, "func.func"), find(t, m, "arith.mulsi_extended"), find(t, m, "cf.cond_br")
	blocks := function.Regions()[0].Blocks()
	require.Len(t, blocks, 2)
	require.True(t, blocks[1].Region().Parent() == function && product.Block() == blocks[0] && branch.Successors()[1] == blocks[1])
	require.False(t, m.Top().Parent().IsValid())
	require.Len(t, slices.Collect(blocks[0].Ops()), 4)

	x, high := blocks[0].Args()[1], branch.Group("trueDestOperands")[0]
	require.Equal(t, 4, x.NumUses())
	require.False(t, x.DefiningOp().IsValid())
	require.Equal(t, "%high", high.Name())
	require.True(t, high.DefiningOp() == product && high.Index() == 1)
	require.True(t, maps.Equal(map[ir.Op]int{branch: 1}, maps.Collect(high.Uses())))

	require.Equal(t, `loc("here")`, product.Location().String())
	require.Equal(t, []string{"note", "predicate"}, slices.Sorted(maps.Keys(maps.Collect(find(t, m, "arith.cmpi").Attrs()))))
	require.Empty(t, maps.Collect(find(t, m, "func.return").Attrs()))
	require.Equal(t, "func.return %r : i32", find(t, m, "func.return").String())

	show := find(t, m, "toy.show")
	require.True(t, show.IsOpaque())
	require.Equal(t, "%less", show.Operand(0).Name())
	require.Empty(t, maps.Collect(show.Attrs()))
}
