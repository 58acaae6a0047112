package constraint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// parseOp returns the last op of the text, unverified.
func parseOp(t testing.TB, text string) store.Op {
	t.Helper()
	m, err := parser.Parse("in.mlir", []byte(text), parser.Unverified())
	require.NoError(t, err)
	var last store.Op
	for op := range (*store.ModuleHandle)(m).Module().Top.Walk() {
		last = op
	}
	return last
}

func parseAttr(t testing.TB, text string) *store.Attr {
	t.Helper()
	return parseOp(t, `"x.y"() {a = `+text+`} : () -> ()`).Attr("a")
}

func TestNamedConstraints(t *testing.T) {
	for _, c := range []struct{ name, holds, fails string }{
		{"I32", "i32", "si32; i64; index; f32; vector<2xi32>; !x.y"},
		{"AnyFloat", "f16; bf16; f8E4M3FN; tf32", "i32; complex<f32>; !llvm.ptr"},
		{"F8E4M3FN", "f8E4M3FN", "f8E4M3; f8E4M3FNUZ"},
		{"SignlessIntegerOrIndexLike", "i1; index; vector<[2]xi8>; tensor<*xi8>", "f32; ui8; memref<2xi8>; tensor<2xf32>"},
		{"AnyStaticShapeTensor", "tensor<f32>; tensor<2x0xf32>", "tensor<?xf32>; tensor<*xf32>; vector<2xf32>"},
		{"AnyFixedVectorOfNonZeroRank", "vector<2xf32>", "vector<f32>; vector<[2]xf32>"},
		{"AnyStridedMemRef", "memref<2xf32>; memref<2xf32, strided<[?]>>; memref<2xf32, affine_map<(i) -> (i * 2 + 1)>>",
			"memref<*xf32>; memref<2x3xf32, affine_map<(i, j) -> (j, i)>>"},
		{"LLVM_AnyPointer", "!llvm.ptr; !llvm.ptr<1>", "i64; !llvm.void"},
		{"LLVM_Type", "i7; f80; vector<2xf32>; !llvm.ptr", "index; si8; vector<2x2xf32>; tensor<f32>"},
		{"PDL_AnyType", "!pdl.value; !pdl.type", "i1"},
		{"I64Attr", "1; -1", "1 : i32; 1 : index; 1.0; unit"},
		{"BoolAttr", "true; 0 : i1", "0 : si1; 1"},
		{"I64ArrayAttr", "[]; [1, 2]", "[1, 2 : i32]; array<i64: 1>"},
		{"DenseI32ArrayAttr", "array<i32>; array<i32: 1>", "array<i64: 1>; dense<1> : tensor<1xi32>"},
		{"I64ElementsAttr", "dense<1> : tensor<2xi64>", "dense<1> : tensor<2xi32>; dense<1.0> : tensor<2xf64>"},
		{"FlatSymbolRefAttr", "@a", `@a::@b; "a"`},
		{"TypedAttrInterface", `1; "a"; dense<1> : tensor<i8>`, "unit; [1]; i32"},
		{"Arith_CmpIPredicateAttr", "0; 9", "10; -1; 0 : i32"},
		{"Arith_FastMathAttr", "#arith.fastmath<fast>", "#arith.overflow<nsw>; 1 : i32"},
	} {
		named := ods.Builtin().Constraint(c.name)
		require.NotNil(t, named, c.name)
		for want, texts := range map[constraint.Truth]string{constraint.True: c.holds, constraint.False: c.fails} {
			for text := range strings.SplitSeq(texts, "; ") {
				attr := parseAttr(t, text)
				if named.Kind == ods.OnType {
					require.Equal(t, want, constraint.OnType(named.Constraint, attr.Value), "%s on %s", c.name, text)
				} else {
					require.Equal(t, want, constraint.OnAttr(named.Constraint, attr), "%s on %s", c.name, text)
				}
			}
		}
	}
}

func TestUnknownIsNeverFalse(t *testing.T) {
	i32 := parseAttr(t, "i32").Value
	for text, want := range map[string]constraint.Truth{
		`isSpecial(self)`:                            constraint.Unknown,
		`not(unknown)`:                               constraint.Unknown,
		`or(unknown,isInteger(self))`:                constraint.True,
		`or(unknown,isF32(self))`:                    constraint.Unknown,
		`and(unknown,isF32(self))`:                   constraint.False,
		`eq(getRank(self),1)`:                        constraint.Unknown,
		`eq(div(1,0),1)`:                             constraint.Unknown,
		`at(list(1),1)`:                              constraint.Unknown,
		`implements(self,"Attached")`:                constraint.Unknown,
		`all_of(list(1,2),lambda(0,gt(bound(0),1)))`: constraint.False,
		`any_of(list(1,2),lambda(0,gt(bound(0),1)))`: constraint.True,
	} {
		e, err := ods.ParseExpr(text)
		require.NoError(t, err)
		require.Equal(t, want, constraint.OnType(&ods.Constraint{Predicate: e}, i32), text)
	}
}

func TestMissing(t *testing.T) {
	defs := ods.Builtin()
	for text, want := range map[string]string{
		`and(isF32(self),isSpecial(self))`:                      "isSpecial",
		`getAddressSpace(self)`:                                 "getAddressSpace",
		`and(isa(self,"llvm.ptr"),eq(getAddressSpace(self),0))`: "",
	} {
		e, err := ods.ParseExpr(text)
		require.NoError(t, err)
		require.Equal(t, want, constraint.Missing(defs, e), text)
	}
	include := defs.Include("mlir/Dialect/Arith/IR/ArithOps.td")
	for _, name := range include.ConstraintNames() {
		if c := include.Constraint(name).Constraint; c != nil {
			require.Empty(t, constraint.Missing(defs, c.Predicate), name)
		}
	}
}

func TestOnOp(t *testing.T) {
	const values = `%c, %v, %w = "x.y"() : () -> (vector<2xi1>, vector<2xf32>, vector<3xf32>)` + "\n"
	for text, want := range map[string]bool{
		`"arith.select"(%c, %v, %v) : (vector<2xi1>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>`: true,
		`"arith.select"(%c, %w, %w) : (vector<2xi1>, vector<3xf32>, vector<3xf32>) -> vector<3xf32>`: false,
		`"vector.to_elements"(%v) : (vector<2xf32>) -> (f32, f32)`:                                   true,
		`"vector.to_elements"(%v) : (vector<2xf32>) -> (f32, f64)`:                                   false,
		`"vector.to_elements"(%w) : (vector<3xf32>) -> (f32, f32)`:                                   false,
	} {
		op := parseOp(t, values+text)
		var answers []constraint.Truth
		for _, check := range op.Def().Checks {
			answers = append(answers, constraint.OnOp(check.Predicate, op))
		}
		require.NotContains(t, answers, constraint.Unknown, text)
		require.Equal(t, want, !slices.Contains(answers, constraint.False), text)
	}
}

func TestInferResults(t *testing.T) {
	for _, c := range []struct{ op, operands, attrs, want string }{
		{"arith.addi", "i8, i8", "", "i8"},
		{"arith.cmpf", "vector<[4]xf32>, vector<[4]xf32>", "", "vector<[4]xi1>"},
		{"arith.constant", "", "value = 1 : i7", "i7"},
		{"arith.mulsi_extended", "i8, i8", "", "i8, i8"},
		{"memref.load", "memref<2xf16>, index", "", "f16"},
		{"tensor.dim", "tensor<?xf32>, index", "", "index"},
		{"vector.interleave", "vector<2x[3]xi8>, vector<2x[3]xi8>", "", "vector<2x[6]xi8>"},
		{"vector.interleave", "vector<i8>, vector<i8>", "", "vector<2xi8>"},
		{"vector.deinterleave", "vector<4xi8>", "", "vector<2xi8>, vector<2xi8>"},
		{"arm_sme.outerproduct", "vector<[4]xf32>, vector<[4]xf32>", "", "vector<[4]x[4]xf32>"},
		{"spirv.IEqual", "vector<3xi32>, vector<3xi32>", "", "vector<3xi1>"},
		{"emitc.load", "!emitc.lvalue<f32>", "", "f32"},

		{"arith.constant", "", "", ""},
		{"arith.extsi", "i8", "", ""},
		{"memref.load", "i8", "", ""},
		{"arith.addi", "", "", ""},
	} {
		given := parseAttr(t, "{types = ("+c.operands+") -> ("+c.want+"), attrs = {"+c.attrs+"}}")
		signature := given.Get("types").Value
		types, ok := constraint.InferResults(nil, given.Context(), ods.Builtin().Op(c.op), signature.Inputs, given.Get("attrs"))
		require.Equal(t, c.want != "", ok, c.op)
		require.True(t, slices.Equal(signature.Results, types), "%s gives %v", c.op, types)
	}
}

func TestWithDefaults(t *testing.T) {
	for _, c := range []struct{ op, given, want string }{
		{"arith.addf", "", "fastmath = #arith.fastmath<none>"},
		{"arith.addf", "fastmath = #arith.fastmath<fast>", "fastmath = #arith.fastmath<fast>"},
		{"memref.load", "", ""},
		{"llvm.add", "", "overflowFlags = 0 : i32"},
		{"affine.linearize_index", "", "disjoint = false"},
	} {
		both := parseAttr(t, "[{"+c.given+"}, {"+c.want+"}]")
		require.Same(t, both.Elems[1], constraint.WithDefaults(both.Context(), ods.Builtin().Op(c.op), both.Elems[0]), c.op)
	}
}

// Parsers depend on these, so none may be unknown.
func TestEveryBuiltinRecipeCanBeFollowed(t *testing.T) {
	ctx, defs := parseAttr(t, "unit").Context(), ods.Builtin()
	for _, dialect := range defs.Dialects() {
		for _, name := range defs.OpNames(dialect) {
			op := defs.Op(name)
			for _, group := range slices.Concat(op.Operands, op.Results) {
				// Upstream's recipe for a range of any element is not valid C++, and is never used.
				if recipe := group.Type.Build; recipe != nil && recipe.String() != `makeType("pdl.range")` {
					built := constraint.BuildType(ctx, recipe)
					require.NotNil(t, built, "%s: %s", name, recipe)
					require.NotEqual(t, constraint.False, constraint.OnType(group.Type, built), "%s: %s", name, recipe)
				}
			}
			for _, attr := range op.Attrs {
				require.Equal(t, attr.Default != nil, constraint.BuildAttr(ctx, attr.Default) != nil, "%s: %s", name, attr.Name)
				require.Equal(t, attr.ValueType != nil, constraint.BuildType(ctx, attr.ValueType) != nil, "%s: %s", name, attr.Name)
			}
			for _, rule := range op.TypeRules {
				require.Empty(t, constraint.Missing(defs, rule.Transform), name)
			}
		}
		for _, def := range defsOf(defs, dialect) {
			for i, param := range def.Params {
				require.Equal(t, param.Default != nil, constraint.ParamDefault(ctx, &def.Params[i]) != nil, "%s: %s", def.Name, param.Name)
			}
		}
	}
}

func defsOf(defs *ods.Registry, dialect string) []*ods.Def {
	var all []*ods.Def
	for _, name := range defs.TypeNames(dialect) {
		all = append(all, defs.Type(name))
	}
	for _, name := range defs.AttrNames(dialect) {
		all = append(all, defs.Attr(name))
	}
	return all
}

func compareOp(t testing.TB) store.Op {
	return parseOp(t, `%v = "x.y"() : () -> vector<4xi32>
		"arith.cmpi"(%v, %v) <{predicate = 1}> : (vector<4xi32>, vector<4xi32>) -> vector<4xi1>`)
}

func checkCompare(op store.Op) bool {
	def := op.Def()
	return constraint.OnType(def.Operands[0].Type, op.Operand(0).Type()) == constraint.True &&
		constraint.OnAttr(def.Attrs[0].Constraint, op.Attr("predicate")) == constraint.True &&
		constraint.Transform(def.TypeRules[0].Transform, op.Operand(0).Type()) == op.Result(0).Type()
}

func TestChecksDoNotAllocate(t *testing.T) {
	op := compareOp(t)
	require.True(t, checkCompare(op))
	require.Zero(t, testing.AllocsPerRun(10, func() { checkCompare(op) }))
}

func BenchmarkChecks(b *testing.B) {
	op := compareOp(b)
	for b.Loop() {
		checkCompare(op)
	}
}
